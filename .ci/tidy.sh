#!/usr/bin/env bash
# Runs clang-tidy on all that `./run test` has compiled, or on the units whose paths match a pattern. A clean
# result is remembered under a hash of the linter, its settings, the compile command and every file included.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/othello-tidy

if [[ ${1:-} != --one ]]; then
  mkdir -p "$cache"
  find "$cache" -type f -mtime +30 -delete
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/compile_commands.json | grep -v '/embedded_[a-z]*\.cpp$' |
    grep -e "${1:-.}" | sort -u | xargs -d '\n' -n 1 -P "$(nproc)" .ci/tidy.sh --one
  exit
fi

source=$2
settings=.clang-tidy
[[ ${source#"$PWD"} != */tests/* ]] || settings=tests/.clang-tidy
object=$(ninja -C build -t query "$source" | grep -m 1 -o '[^ ]*\.o$')
key=$({
  clang-tidy-19 --version | grep version
  cat .clang-tidy "$settings"
  ninja -C build -t commands -s "$object" | sed "s|$PWD||g"
  cd build
  ninja -t deps "$object" | sed -n 's/^    //p' | grep -v '\.cxx$' | xargs -d '\n' cat
} | sha256sum | cut -c1-64)
[[ ! -e $cache/$key ]] || exec touch "$cache/$key"

# A folder is compiled as one file that includes its sources. Clang's analyser looks into those only if that
# file has such a name.
if [[ $source == *.cxx ]]; then
  unified=$(dirname "$source")/UnifiedSource-$(basename "$source")
  sed -n 's|^#include .*|&  // NOLINT(bugprone-suspicious-include)|p' "$source" >"$unified"
  source=$unified
fi
if ! report=$(clang-tidy-19 -p build --config-file="$settings" --extra-arg=-Wno-unknown-warning-option --quiet "$source" 2>&1); then
  echo "$report"
  exit 1
fi
touch "$cache/$key"
