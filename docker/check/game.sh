#!/usr/bin/env bash
# Uses only bash and the `othello` on PATH, so that it runs wherever the programs are installed.
#   game.sh play        two clients play a game to its end; prints its code
#   game.sh find CODE   fails unless the server has that game, and still knows its winner
set -euo pipefail

play() {
  local line
  exec 3< <(printf '%s\n' c5 f5 d7 b5 d3 | timeout 120 othello --json --name Wanda new --color white)
  read -r -u 3 line
  [[ $line =~ \"game\":\"([0-9A-Z]+)\" ]]
  printf '%s\n' e6 c6 c4 d6 | timeout 120 othello --name Boris join "${BASH_REMATCH[1]}" >/dev/null
  [[ $(cat <&3) == *'"reason":"wipeout"'* ]]
  echo "${BASH_REMATCH[1]}"
}

find_game() {
  [[ $(timeout 120 othello --json watch "$1" </dev/null) == *'"moves":"c5e6f5c6d7c4b5d6d3"'*'"winner":"white"'* ]]
  [[ $(timeout 120 othello --name Wanda games --finished) == *"$1"* ]]
}

case ${1:-} in
  play) play ;;
  find) find_game "$2" ;;
  *) exit 2 ;;
esac
