#!/usr/bin/env bash
# Runs tests/proxy with docker/nginx.conf in place of Caddy. Run `./run test` once before.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"

nginx=$(command -v nginx) || {
  step "unpacking nginx; installing it would start it as a service"
  (cd "$scratch" && apt-get download nginx && dpkg-deb --extract nginx_*.deb .)
  nginx=$scratch/usr/sbin/nginx
}
"$nginx" -v
OTHELLO_TEST_NGINX=$nginx node --test "$root"/tests/proxy/*.test.mjs
