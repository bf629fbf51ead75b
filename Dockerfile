FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tavolata \
 && /opt/tavolata/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 1000 --create-home tavolata && install -d -o tavolata /data
COPY --from=build /opt/tavolata /opt/tavolata
ENV PATH=/opt/tavolata/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TAVOLATA_HOST=0.0.0.0 \
    TAVOLATA_PORT=8000 \
    TAVOLATA_BACKUP_FOLDER=/data/backups \
    TAVOLATA_DATABASE=sqlite:////data/tavolata.db
USER tavolata
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$TAVOLATA_PORT/healthz')"
ENTRYPOINT ["tavolata"]
CMD ["serve"]
