#!/usr/bin/env bash
# For package.sh, inside its emulated machine: the life of the installed service, over two boots.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
[[ -e /othello.deb && $checks == /checks ]] || fail "this cuts the power; only package.sh runs it"
settings=/etc/othello/othello.toml

property() { systemctl show --value --property "$1" othello; }
as_service() { runuser -u othello -- othello-server --config "$settings" "$@"; }
install_package() { dpkg --install /othello.deb >/dev/null; }

# logs PATTERN COMMAND...: runs COMMAND, and waits until the service has logged PATTERN since.
logs() {
  local since=$EPOCHREALTIME
  "${@:2}"
  await "$1" --since "@$since"
}

await() {
  timeout 120 grep --quiet "$1" < <(journalctl --boot --follow --lines all --unit othello "${@:2}") ||
    fail "no '$1' in: $(journalctl --unit othello --lines 20)"
}

first_boot() {
  step "installing starts it, unprivileged and confined"
  logs "is listening" install_package
  local process
  process=/proc/$(property MainPID)
  expect "its user" "$(stat --format %U "$process")" othello
  grep --quiet '^Seccomp:.2' "$process/status" || fail "its system calls are not filtered"
  if touch "$process/root/etc/written" 2>/dev/null; then fail "its /etc is writable"; fi
  expect "the data folder" "$(stat --format '%U %a' /var/lib/othello)" "othello 700"
  expect "the settings" "$(stat --format '%U %G %a' "$settings")" "root othello 640"
  systemd-analyze security --threshold 20 --no-pager othello | tail -1
  "$checks/game.sh" play >/root/code

  step "it makes a daily backup, confined as it is"
  local daily
  daily=$(daily_backup /var/lib/othello/backups)
  expect "the daily backup" "$(stat --format '%U %a' "$daily")" "othello 600"

  step "an upgrade restarts it, and keeps settings and games"
  sed -i 's/^listen = .*/listen = "0.0.0.0:8080"/' "$settings"
  chgrp root "$settings" && chmod 644 "$settings"
  logs "is listening on http://0.0.0.0:8080" install_package
  expect "settings that all could read" "$(stat --format '%G %a' "$settings")" "othello 640"
  "$checks/game.sh" find "$(</root/code)"

  step "backup and restore, as docs/deploy.md says"
  as_service backup /var/lib/othello/backup.db
  systemctl stop othello
  expect "its exit" "$(property Result) $(property ExecMainStatus)" "success 0"
  as_service restore "$daily"
  as_service restore /var/lib/othello/backup.db
  logs "is listening" systemctl start othello
  "$checks/game.sh" find "$(</root/code)"

  step "it comes back after a crash"
  logs "is listening" kill -KILL "$(property MainPID)"
  expect "the count of restarts" "$(property NRestarts)" 1

  sync
  "$checks/game.sh" play >/root/code
  sync /root/code
  step "cutting the power"
  stty -F /dev/ttyS1 sane # waits until the output is sent
  echo o >/proc/sysrq-trigger
  sleep infinity
}

second_boot() {
  step "it starts at boot, with the game from just before the power cut"
  expect "the service" "$(systemctl is-enabled othello)" enabled
  await "is listening"
  "$checks/game.sh" find "$(</root/code)"

  step "a misspelt setting stops it, and the log names the setting"
  echo 'lisen = "x"' >>"$settings"
  logs "lisen.*did you mean listen" systemctl restart othello
  sed -i '$d' "$settings"
  logs "is listening" systemctl restart othello

  step "purging stops it, and leaves only the games"
  dpkg --purge othello >/dev/null
  expect "the service" "$(property ActiveState) $(property LoadState)" "inactive not-found"
  expect "what is left in /etc" "$(find /etc -name '*othello*')" ""
  [[ -s /var/lib/othello/othello.db ]] || fail "the games are gone"
  daily_backup /var/lib/othello/backups >/dev/null
  step "all done"
}

if [[ -e /root/code ]]; then second_boot; else first_boot; fi
