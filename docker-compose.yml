# Settings go in a file named .env beside this one. See docs/hosting.md.
services:
  tavolata:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    ports:
      - "${PUBLISH:-8000}:8000"
    env_file:
      - path: .env
        required: false
    environment:
      # A container cannot see the address that friends reach it by.
      TAVOLATA_PUBLIC_URL: ${TAVOLATA_PUBLIC_URL:?set it in .env to the address that friends open}
      TAVOLATA_DATABASE: postgresql://tavolata@postgres/tavolata
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env to a long random password}
      TAVOLATA_TRUSTED_PROXIES: &caddy ${NETWORK:-172.29.54}.200
    volumes:
      - data:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tavolata
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP: while it sets itself up, the server answers on its Unix socket only.
      test: pg_isready --host 127.0.0.1 --username tavolata
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    environment:
      ADDRESS: ${TAVOLATA_PUBLIC_URL}
    # Caddy refuses an address that ends in a slash.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$${ADDRESS%/}" --to tavolata:8000']
    ports:
      - "80:80"
      - "443:443"
    networks:
      default:
        ipv4_address: *caddy
    volumes:
      - certificates:/data

# Caddy has a fixed address, so that Tavolata believes its forwarded headers and nobody else's.
networks:
  default:
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.54}.0/24
          ip_range: ${NETWORK:-172.29.54}.0/25

volumes:
  data:
  postgres:
  certificates:
