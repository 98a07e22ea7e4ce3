# Build from the repository's root: docker build -f docker/Dockerfile -t othello .

FROM node:24-bookworm-slim AS web
WORKDIR /src
COPY clients/web/package.json clients/web/package-lock.json ./
RUN npm ci --omit=dev --no-audit --no-fund
COPY clients/web/ ./
RUN node build.mjs /web


FROM debian:bookworm-slim AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      g++ cmake ninja-build ccache pkg-config dpkg-dev file \
      libboost1.81-dev libboost-url1.81-dev libcli11-dev libedit-dev libicu-dev liblemon-dev \
      libmd4c-dev libmd4c-html0-dev libnats-dev libpng-dev libpq-dev libprotozero-dev \
      libsodium-dev libspdlog-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libtomlplusplus-dev nlohmann-json3-dev \
      prometheus-cpp-dev zlib1g-dev \
 && rm -rf /var/lib/apt/lists/*
COPY --from=web /web /web
COPY . /src
# Unless JOBS says otherwise, one compiler runs for each core that has 1.2 GB of free memory to go with it.
# The cache lets an upgrade compile only what changed. Boost.URL is linked in, since its package takes 2.4 MB.
ARG JOBS
RUN --mount=type=cache,id=othello-ccache,target=/ccache \
    export CCACHE_DIR=/ccache CCACHE_MAXSIZE=200M \
 && fit=$(awk -v cores="$(nproc)" \
      '/^MemAvailable/ { n = int($2 / 1200000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo) \
 && cmake -S /src -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DOTHELLO_WEB_DIR=/web -DBoost_USE_STATIC_LIBS=ON \
 && cmake --build /build --parallel "${JOBS:-$fit}" \
 && cpack --config /build/CPackConfig.cmake -B /build/package \
 && mkdir /package && mv /build/package/*.deb /package/ && rm -rf /build


# The Debian package by itself: docker build -f docker/Dockerfile --target package --output . .
FROM scratch AS package
COPY --from=build /package /


FROM debian:bookworm-slim
# The package knows which libraries it needs. The user comes first, so that a volume's owner never changes.
RUN --mount=type=bind,from=build,source=/package,target=/package \
    groupadd --gid 10001 othello \
 && useradd --uid 10001 --gid othello --no-create-home --home-dir /data --shell /usr/sbin/nologin othello \
 && install -d -o othello -g othello -m 700 /data \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /package/*.deb \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /var/cache/debconf/* /etc/othello /usr/share/fish /usr/share/zsh

# Variables, not flags, so that the health check, backup and restore see them too.
ENV OTHELLO_LISTEN=0.0.0.0:8080 OTHELLO_DATA=/data LANG=C.UTF-8
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["othello-server", "health"]
ENTRYPOINT ["othello-server"]
