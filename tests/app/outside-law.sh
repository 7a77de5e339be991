#!/usr/bin/env bash
# Installs Tilth, and follows docs/laws.md to the letter in a folder of its own. Usage: outside-law.sh BUILD SOURCE
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix" >/dev/null
export PATH=$work/prefix/bin:$PATH CPATH=$work/prefix/include
cd "$work"

block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/d;p}" "$2"; }
block c "$2/docs/laws.md" >tether.c
block sh "$2/docs/laws.md" | bash -e | grep 'bob *at -0\.416' # cos 2

sed 's/TILTH_LAW_VERSION/99/' tether.c | cc -shared -fPIC -x c - -o laws/future.so
echo 'int other;' | cc -shared -fPIC -x c - -o laws/other.so
head -c 3000 laws/tether.so >laws/short.so
tilth simulate swing.xml --seconds 1 --laws laws 2>messages
grep 'future.so.*version 99' messages
grep 'other.so.*no function tilthLaw' messages
grep 'short.so.*cut short' messages
