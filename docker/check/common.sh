# shellcheck shell=bash
# Shared by the checks in this folder.
set -euo pipefail

checks=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$checks/../.." && pwd)
cache=${CHECK_CACHE:-${XDG_CACHE_HOME:-${HOME:-/root}/.cache}/othello-check}
scratch=$(mktemp -d)

clean_up() {
  local job
  for job in $(jobs -p); do kill -KILL "$job" 2>/dev/null || true; done
  rm -rf --one-file-system "$scratch"
}
trap clean_up EXIT

step() { printf '== %s\n' "$*"; }

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

# expect WHAT ACTUAL WANTED
expect() { [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"; }

need_root() { ((EUID == 0)) || fail "this check makes a root file system, so it must run as root"; }

need_packages() { "$root/run" install "$@"; }

# Prints the path of a tar file of a minimal Debian 12, without the files that Docker's slim image leaves out.
debian_base() {
  if [[ ! -e $cache/base.tar ]]; then
    mkdir -p "$cache"
    mmdebstrap --quiet --variant=minbase --dpkgopt=force-unsafe-io \
      --dpkgopt='path-exclude=/usr/share/'{doc,locale,man}'/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
      bookworm "$cache/partial.tar" >&2 || fail "mmdebstrap"
    mv "$cache/partial.tar" "$cache/base.tar"
  fi
  echo "$cache/base.tar"
}

# daily_backup FOLDER: prints the path of the newest daily backup there, once there is one.
daily_backup() {
  local tries found
  for ((tries = 0; tries < 1200; tries++)); do
    found=("$1"/othello-????-??-??.db)
    if [[ -e ${found[-1]} ]]; then
      echo "${found[-1]}"
      return
    fi
    sleep 0.1
  done
  fail "no daily backup in $1"
}

# start_server COMMAND...: returns once it is listening, and sets $server to its process and $url to its address.
start_server() {
  local line
  rm -f "$scratch/announcement"
  mkfifo "$scratch/announcement"
  "$@" >"$scratch/announcement" &
  # shellcheck disable=SC2034 # for the caller
  server=$!
  exec 3<"$scratch/announcement"
  read -r -t 60 -u 3 line || fail "the server did not start"
  # shellcheck disable=SC2034
  url=${line##* }
}
