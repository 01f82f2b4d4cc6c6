# Built from the repository's root: docker build -f server/deploy/Dockerfile .
FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tablee && /opt/tablee/bin/pip install --no-cache-dir ".[cluster]"

FROM python:3.14-slim
RUN useradd --uid 4930 --no-create-home tablee && install -d -o tablee -g tablee -m 700 /data
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH TABLEE_DATA=/data TABLEE_LOG_FORMAT=json
USER 4930
VOLUME /data
EXPOSE 4930
HEALTHCHECK --interval=15s --timeout=10s --start-period=15s CMD ["python", "-m", "tablee", "health"]
CMD ["tablee", "serve"]
