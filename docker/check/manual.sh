#!/usr/bin/env bash
# manual.sh FOLDER: fails unless that installed manual has every page, and what their links lead to.
# shellcheck source=docker/check/common.sh
source "$(dirname "$0")/common.sh"
manual=$(realpath "$1")
fence='^```'

cd "$root"
for page in README.md docs/*.md; do
  [[ -s $manual/$page ]] || fail "the manual lacks $page"
  while read -r link; do
    case $link in
      *://*) continue ;;
      ../engine/records/causes.hpp) ;;
      # The source code is not installed.
      ../clients/* | ../engine/* | ../server/* | ../tests/*) continue ;;
    esac
    [[ -e $manual/$(dirname "$page")/$link ]] || fail "$page links to $link, which is not installed"
  done < <(sed "/$fence/,/$fence/d" "$manual/$page" | grep --only-matching --perl-regexp '\]\(\K[^)#]+')
done
