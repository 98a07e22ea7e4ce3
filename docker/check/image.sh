#!/usr/bin/env bash
# Builds docker/Dockerfile with buildah and tries the image. Needs root, but no Docker engine and no registry.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
need_root
need_packages buildah mmdebstrap jq iproute2 procps

export BUILDAH_ISOLATION=chroot
# Where buildah keeps the compiler's cache.
export TMPDIR=$cache/tmp
mkdir -p "$TMPDIR"
buildah() { command buildah --root "$cache/storage" --runroot "$cache/run" --storage-driver vfs "$@"; }
base_name=docker.io/library/debian:bookworm-slim

step "the base image"
if ! buildah inspect --type image "$base_name" >/dev/null 2>&1; then
  base=$(buildah from scratch)
  buildah add --quiet "$base" "$(debian_base)" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
  buildah commit --quiet --rm --format docker "$base" "$base_name"
fi

step "the browser client, in place of the web stage"
cmake "-DFOLDER=$root/clients/web" -DOMIT_DEV=ON -P "$root/clients/web/install.cmake"
node "$root/clients/web/build.mjs" "$scratch/context/web"

step "the image"
buildah build --pull-never --format docker --layers --build-context "web=$scratch/context" \
  --file "$root/docker/Dockerfile" --tag othello "$root"
buildah rm --all >/dev/null
buildah inspect --type image othello | jq .Docker.config >"$scratch/config.json"
files=$(buildah mount "$(buildah from --pull-never othello)")

step "what it holds"
# Measured by layers, which also count whatever a later step deletes.
layers_of() { buildah inspect --type image "$1" | jq '[.Manifest | fromjson | .layers[].size] | add'; }
added=$(($(layers_of othello) - $(layers_of "$base_name")))
echo "$((added / 1000000)).$((added / 100000 % 10)) MB above the base"
((added > 0 && added <= 75000000)) || fail "the image has grown to over 75 MB above its base"
expect "the list of build tools" \
  "$(find "$files" \( -name cc1plus -o -name 'g++*' -o -name cmake -o -name node -o -name npm \) -not -type d)" ""

unshare --mount --net "$checks/container.sh" "$files" "$scratch/config.json"
buildah rm --all >/dev/null
step "passed"
