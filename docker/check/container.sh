#!/usr/bin/env bash
# container.sh FILES CONFIG, for image.sh: runs an image's entry point as Compose would. That is as process 1 and
# as the image's user, on a read-only root with a volume, and without capabilities.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
files=$1 config=$2

setting() { jq --raw-output --exit-status "$1" "$config"; }
user=$(setting .User)
volume=$(setting '.Volumes | keys[]')
mapfile -t environment < <(setting '.Env[]')
mapfile -t entry_point < <(setting '.Entrypoint[]')
mapfile -t health_check < <(setting '.Healthcheck.Test[1:][]')
home=$(awk -F: -v uid="${user%:*}" '$3 == uid { print $6 }' "$files/etc/passwd")
inside=(setpriv --no-new-privs chroot "--userspec=$user" "$files" env -i -C "$(setting .WorkingDir)"
  "HOME=$home" "${environment[@]}")

# A new named volume starts as a copy of the image's folder, owner included.
use_volume() {
  [[ -d $scratch/$1 ]] || cp -a "$scratch/template" "$scratch/$1"
  mount --bind "$scratch/$1" "$files$volume"
}

start() {
  start_server unshare --pid --kill-child "${inside[@]}" "${entry_point[@]}"
  process=$(pgrep --parent "$server")
}

stop() {
  local status=0 began=${EPOCHREALTIME/[.,]/}
  kill -TERM "$process"
  timeout 10 tail --pid "$process" --sleep-interval 0.01 --follow /dev/null || fail "SIGTERM did not stop it"
  wait "$server" || status=$?
  expect "the exit status after SIGTERM" "$status" 0
  echo "stopped in $(((${EPOCHREALTIME/[.,]/} - began) / 1000)) ms"
}

game() { "${inside[@]}" bash -c "$(<"$checks/game.sh")" game.sh "$@"; }

ip link set lo up
cp -a "$files$volume" "$scratch/template"
mount --bind -o ro "$files" "$files"
mount -t tmpfs tmpfs "$files/tmp"
mount -t proc proc "$files/proc"
mount -t tmpfs tmpfs "$files/dev"
mknod -m 666 "$files/dev/null" c 1 3
mknod -m 666 "$files/dev/urandom" c 1 9
ln -s /proc/self/fd "$files/dev/fd"
use_volume first

step "the health check fails while nothing runs"
if "${inside[@]}" "${health_check[@]}"; then fail "healthy without a server"; fi

step "it starts unprivileged, and is healthy"
start
status_of() { awk -v key="$1:" '$1 == key { print $NF }' "/proc/$process/status"; }
(($(status_of Uid) != 0)) || fail "it runs as root"
expect "its capabilities" "$(status_of CapEff)" 0000000000000000
expect "its process id" "$(status_of NSpid)" 1
expect "its address" "$url" "http://0.0.0.0:$(setting '.ExposedPorts | keys[] | rtrimstr("/tcp")')"
"${inside[@]}" "${health_check[@]}"

step "it serves the browser client"
node --input-type=module --eval '
  const get = async (path) => {
    const response = await fetch("http://127.0.0.1:8080" + path);
    if (!response.ok) throw new Error(path + ": " + response.status);
    return response.text();
  };
  await get((await get("/")).match(/<script[^>]* src="(.*?)"/)[1]);'

step "it makes a daily backup in the volume, for its user alone"
daily=$(daily_backup "$files$volume/backups")
expect "the daily backup" "$(stat --format '%u %a' "$daily")" "${user%:*} 600"

step "a game, and a backup while it runs"
code=$(game play)
"${inside[@]}" othello-server backup /data/backup.db
cp "$files/data/backup.db" "$scratch/backup.db"

step "the game is there after a restart on the same volume"
stop
start
game find "$code"
stop

step "the daily backup, which is from before the game, restores"
"${inside[@]}" othello-server restore "${daily#"$files"}"
start
if game find "$code"; then fail "the daily backup was not restored"; fi
stop

step "a new volume lacks it, until the backup is restored as docs/deploy.md says"
umount "$files$volume"
use_volume second
start
if game find "$code"; then fail "the game was not kept in the volume"; fi
stop
"${inside[@]}" sh -c "cat > /data/backup.db && othello-server restore /data/backup.db" <"$scratch/backup.db"
# The players' tokens.
rm -rf "$scratch/second/.local"
cp -a "$scratch/first/.local" "$scratch/second/"
start
game find "$code"
stop
