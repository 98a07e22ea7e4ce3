#!/usr/bin/env bash
# Runs clang-tidy on the given C++ sources, or on all, after `./run test` has built them. A clean result is
# remembered under a hash of the linter, its settings, the compile command and every file that the source includes.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/othello-tidy

if [[ ${1:-} != --one ]]; then
  mkdir -p "$cache"
  find "$cache" -type f -mtime +30 -delete
  git ls-files -z --cached --others --exclude-standard -- "${@:-*.cpp}" | xargs -0 -n 1 -P "$(nproc)" .ci/tidy.sh --one
  exit
fi

source=$2
object=$(ninja -C build -t query "$PWD/$source" | grep -m 1 -o '[^ ]*\.o$') || {
  echo "$source is not built by the test preset" >&2
  exit 1
}
key=$({
  clang-tidy-19 --version | grep version
  clang-tidy-19 --dump-config "$source" --
  ninja -C build -t commands -s "$object" | sed "s|$PWD||g"
  cd build
  ninja -t deps "$object" | sed -n 's/^    //p' | xargs -d '\n' cat
} | sha256sum | cut -c1-64)

if [[ ! -e $cache/$key ]] && ! report=$(clang-tidy-19 -p build --quiet "$source" 2>&1); then
  echo "$report"
  exit 1
fi
touch "$cache/$key"
