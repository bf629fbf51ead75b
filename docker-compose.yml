services:
  tavolata:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      # A container cannot see the address that friends reach it by, so give it for the invites:
      # TAVOLATA_PUBLIC_URL=http://192.168.1.20:8000 docker compose up
      - TAVOLATA_PUBLIC_URL
    volumes:
      - data:/data

volumes:
  data:
