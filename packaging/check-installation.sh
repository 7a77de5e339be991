#!/usr/bin/env bash
# Installs a build, moves the installation, and checks that it does its jobs from there alone.
# Usage: check-installation.sh BUILD-FOLDER
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$build" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/prefix"
cp -r "$source/tests/outside" "$work/outside"
cd "$work"
export PATH=$work/prefix/bin:$PATH XDG_DATA_HOME=$work/data

echo "Nothing in it names the checkout or the build."
if grep -rlF -e "$source/" -e "$build/" prefix || [[ -n $(find prefix -lname '/*') ]]; then exit 1; fi

echo "It has its presets, shaders, examples, laws and importer."
tilth new island.xml --preset island --size 129 --cell 8
tilth render island.xml island.png --size 160x90
tilth export island.xml island.glb
tilth add island.xml entity --set model=island.glb
tilth info island.xml 2>&1 | grep 'Entities 1, with [1-9]'
tilth simulate prefix/share/tilth/examples/physics/uniform-motion.xml --seconds 10 | grep 'at 10, 0, 0'
LD_PRELOAD=libBulletDynamics.so tilth simulate prefix/share/tilth/examples/physics/crates.xml --seconds 3 | grep '^crate-1 '
tilth links prefix/share/tilth/examples/farm.xml | grep 'links hold'
QT_QPA_PLATFORM=offscreen tilth-editor --version
bash -n prefix/share/bash-completion/completions/tilth
zgrep -q simulate prefix/share/man/man1/tilth.1.gz

echo "Python imports it."
python=$(sed -n 's/^TILTH_PYTHON:FILEPATH=//p' "$build/CMakeCache.txt")
PYTHONPATH=$(dirname "$(find "$work/prefix" -name py.typed -printf %h)") "$python" outside/installed.py prefix

echo "Another program builds against it."
cmake -S outside -B outside/build -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build outside/build >/dev/null
outside/build/outside
