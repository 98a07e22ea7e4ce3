#!/usr/bin/env bash
# Builds a clone of the last commit, deletes it, and hosts a game from what `cmake --install` and the Debian package
# left. Then boots that package under systemd in an emulated machine with no network. Needs root and x86-64 Debian 12.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
need_root
need_packages git dpkg-dev file mmdebstrap qemu-system-x86 e2fsprogs

# host_a_game COMMAND...: COMMAND runs its arguments where the programs are installed.
host_a_game() {
  local code
  start_server "$@" othello-server --listen 127.0.0.1:0 --data "$data"
  code=$("$@" env "OTHELLO_SERVER=$url" bash -c "$(<"$checks/game.sh")" game.sh play)
  "$@" env "OTHELLO_SERVER=$url" bash -c "$(<"$checks/game.sh")" game.sh find "$code"
  node --eval 'fetch(process.argv[1]).then((r) => r.text()).then((page) => assert.match(page, /<script/))' "$url/g/$code"
  kill "$server"
  wait "$server"
}

step "a clone is built, installed, packaged and deleted"
git clone --quiet "file://$root" "$scratch/clone"
"$scratch/clone/run" build >"$scratch/build.log" 2>&1 || fail "$(tail -30 "$scratch/build.log")"
cmake --install "$scratch/clone/build" --prefix "$scratch/prefix"
cpack --config "$scratch/clone/build/CPackConfig.cmake" -B "$scratch/packages"
rm -rf "$scratch/clone"

step "both hold the manual"
"$checks/manual.sh" "$scratch/prefix/share/doc/othello"
# Unpacked, since the clean root leaves out /usr/share/doc, as Docker's slim image does.
dpkg-deb --extract "$scratch"/packages/othello_*.deb "$scratch/unpacked"
"$checks/manual.sh" "$scratch/unpacked/usr/share/doc/othello"

step "the installed programs host a game"
data=$scratch/data
host_a_game env -i "HOME=$scratch/home" "PATH=$scratch/prefix/bin:/usr/bin:/bin"

step "the package hosts a game in a clean root"
machine=$scratch/machine
mkdir "$machine"
tar --extract --file "$(debian_base)" --directory "$machine"
cp /etc/resolv.conf "$machine/etc/"
cp "$scratch"/packages/othello_*.deb "$machine/othello.deb"
du --bytes "$machine/othello.deb"
inside=(unshare "--mount-proc=$machine/proc" chroot "$machine"
  env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive)
apt_get() { "${inside[@]}" apt-get --yes "$@" >"$scratch/apt.log" 2>&1 || fail "$(tail -30 "$scratch/apt.log")"; }
apt_get update
apt_get install --no-install-recommends /othello.deb
data=/root/games
host_a_game "${inside[@]}"
daily_backup "$machine$data/backups"
apt_get purge othello
# Or the terminal client would go back to that server.
rm -r "$machine/root/.local"

step "the service under systemd"
apt_get install --no-install-recommends systemd-sysv linux-image-cloud-amd64
apt_get clean
"${inside[@]}" userdel othello
cp -r "$checks" "$machine/checks"
cat >"$machine/etc/systemd/system/check.service" <<'UNIT'
[Unit]
SuccessAction=poweroff-force
FailureAction=poweroff-force
[Service]
Type=exec
User=root
ExecStart=/checks/service.sh
StandardOutput=file:/dev/ttyS1
[Install]
WantedBy=multi-user.target
UNIT
"${inside[@]}" systemctl --quiet enable check.service
mkfs.ext4 -q -d "$machine" "$scratch/disk" 2G >/dev/null

# The first boot ends in a power cut, and the second finds the service running again.
# qemu64 is a processor without SSE4, POPCNT or AVX.
for ending in "cutting the power" "all done"; do
  timeout 900 qemu-system-x86_64 -nodefaults -display none -nic none -no-reboot -m 512 -cpu qemu64 \
    -drive "file=$scratch/disk,format=raw,if=virtio" -serial "file:$scratch/console" -serial "file:$scratch/output" \
    -kernel "$machine"/boot/vmlinuz-* -initrd "$machine"/boot/initrd.img-* \
    -append "root=/dev/vda rw quiet console=ttyS0 panic=-1"
  cat "$scratch/output"
  grep --quiet "^== $ending" "$scratch/output" || fail "$(tail -20 "$scratch/console")"
done
step "passed"
