#!/usr/bin/env bash
# Runs the commands that the README and the tutorials show. Usage: manual.sh FOLDER-OF-TILTH SOURCE
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$1:$PATH
for page in "$2"/README.md "$2"/docs/tutorials/*.md; do
    cd "$(mktemp -d -p "$work")"
    cp "$2/projects/farm.xml" .
    grep '^tilth ' "$page" | bash -ex >/dev/null
done
