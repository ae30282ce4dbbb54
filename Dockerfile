# One image for the command line, `serve` and a Ray worker. See docs/clusters.md.

FROM python:3.12-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY scripts/bundle_hook.py scripts/
COPY web web
COPY src src
RUN python -m venv /opt/jevelin && /opt/jevelin/bin/pip install --no-cache-dir ".[ray]"

FROM python:3.12-slim-bookworm
# Debian keeps only the latest Chromium, so a pinned version would soon fail to install.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium fonts-dejavu-core tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 jevelin \
    && install --directory --owner jevelin --group jevelin /data /work
COPY --chmod=755 scripts/container-browser /usr/local/bin/container-browser
COPY --from=build /opt/jevelin /opt/jevelin
ENV PATH=/opt/jevelin/bin:$PATH \
    JEVELIN_HOME=/data \
    JEVELIN_BROWSER=/usr/local/bin/container-browser \
    PYTHONUNBUFFERED=1 \
    RAY_USAGE_STATS_ENABLED=0
USER 1000
WORKDIR /work
ENTRYPOINT ["tini", "--"]
CMD ["jevelin", "--help"]
