#!/usr/bin/env bash
# Checks what Compose makes of the Compose files. Needs no Docker engine.
# COMPOSE names the program, if it is not `docker compose`.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
need_packages jq
read -r -a compose <<<"${COMPOSE:-docker compose}"
unset DOMAIN PORT BIND SERVER_PORT

site="$scratch/a folder"
mkdir "$site"
cp -r "$root/compose.yaml" "$root/docker" "$site/"
cd "$site"

configure() {
  step "$1"
  "${compose[@]}" config --format json >"$scratch/config.json"
  holds '.services.othello.build | .context + "/" + .dockerfile' "$site/docker/Dockerfile"
  holds '.services.othello.volumes[] | .type + " " + .source + " " + .target' "volume data /data"
  # The same in every mode, so that switching keeps the games.
  holds .volumes.data.name othello_data
  holds '[.services[] | .restart + " " + .stop_grace_period] | unique[]' "unless-stopped 10s"
}
holds() { expect "$1" "$(jq --raw-output --compact-output "$1" "$scratch/config.json")" "$2"; }
published='[.services[].ports[]? | [.host_ip // empty, .published, .target] | join(":")]'

configure "without settings: plain HTTP on 8080, for this computer only"
holds '.services | keys' '["othello"]'
holds "$published" '["127.0.0.1:8080:8080"]'
holds .services.othello.environment.OTHELLO_TRUSTED_PROXIES null

printf 'BIND=0.0.0.0\nPORT=9000\nOTHELLO_NO_CHAT=true\n' >.env
configure "open to the network on another port, and a setting for the server"
holds "$published" '["0.0.0.0:9000:8080"]'
holds .services.othello.environment.OTHELLO_NO_CHAT true

printf '\xef\xbb\xbfDOMAIN=othello.example.org\r\nPORT=127.0.0.1:8080\r\nOTHELLO_FIRST=black\r\nOTHELLO_LISTEN=0.0.0.0:8080\r\n' >.env
configure "a domain, in a file saved on Windows: HTTPS, and no plain port in public"
holds '.services | keys' '["caddy","othello"]'
holds "$published" '[]'
holds '[.services[].network_mode] | unique' '["host"]'
holds '.services.othello.environment | [.OTHELLO_LISTEN, .OTHELLO_TRUSTED_PROXIES, .OTHELLO_PUBLIC_URL, .OTHELLO_FIRST]' \
  '["127.0.0.1:17080","127.0.0.1","https://othello.example.org","black"]'
holds .services.caddy.environment '{"DOMAIN":"othello.example.org","PORT":"17080"}'
holds '[.services.caddy.volumes[].source]' "[\"$site/docker/Caddyfile\",\"certificates\"]"
step "the cluster"
cluster() { "${compose[@]}" --env-file .env --file docker/compose.cluster.yaml config --format json; }
! cluster >/dev/null 2>&1 || fail "the cluster must ask for a password"
printf 'DATABASE_PASSWORD=a/b%%c\nOTHELLO_FIRST=black\n' >.env
cluster >"$scratch/config.json"
holds '.services | keys' '["balancer","nats","node1","node2","node3","postgres"]'
holds "$published" '["127.0.0.1:8080:8080"]'
holds '[.services.node1, .services.node2, .services.node3] | unique | length' 1
holds '.services | [.node1.environment | .PGPASSWORD, .OTHELLO_FIRST] + [.postgres.environment.POSTGRES_PASSWORD]' \
  '["a/b%c","black","a/b%c"]'
holds '.services.node1.build | .context + "/" + .dockerfile' "$site/docker/Dockerfile"
step "passed"
