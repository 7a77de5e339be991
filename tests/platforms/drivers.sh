#!/usr/bin/env bash
# Runs the picture tests and draws every preset and example on two Mesa drivers, neither of which may warn.
# Usage: drivers.sh [DRIVER]..., after ./test.sh. "own" is whichever the machine picks, such as a graphics card's.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
bin=$source/build/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source"/projects/* .
for preset in "$source"/resources/presets/*.xml; do
    "$bin/tilth" new "preset-$(basename "$preset")" --preset "$(basename "$preset" .xml)" >/dev/null
done

export TILTH_GL_DEBUG=1
[[ $# -gt 0 ]] || set -- llvmpipe softpipe
for driver in "$@"; do
    choice=(env)
    [[ $driver == own ]] || choice+=(LIBGL_ALWAYS_SOFTWARE=1 "GALLIUM_DRIVER=$driver")
    {
        "${choice[@]}" "$bin/tilth-engine-tests" --gtest_brief=1 --gtest_filter='Render*:Culling.*:Objects.*:Effects.*:Indoors.*'
        for scene in *.xml; do "${choice[@]}" "$bin/tilth" render "$scene" picture.png --size 160x90 >/dev/null; done
    } 2>log
    sort -u log | grep '^Drawing with'
    [[ $driver == own ]] || grep -q "^Drawing with $driver" log
    if sort -u log | grep '^OpenGL:'; then exit 1; fi
done
