#!/usr/bin/env bash
# Installs what is missing, builds, and opens the editor. Arguments go to the editor.
# With no display it makes an example's heightmap, picture and sensor plan instead.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
bin=$root/build/bin

"$root/packaging/install-dependencies.sh" build
cmake -S "$root" --preset release --log-level=WARNING >/dev/null
cmake --build "$root/build" --parallel "$(nproc)" --target tilth_installed

if [[ -n ${DISPLAY:-} || -n ${WAYLAND_DISPLAY:-} ]]; then
    exec "$bin/tilth-editor" "$@"
fi

out=$root/build/example
mkdir -p "$out"
"$bin/tilth" new "$out/island.xml" --preset island --force
"$bin/tilth" export "$out/island.xml" "$out/heightmap.png"
"$bin/tilth" render "$out/island.xml" "$out/picture.png"
"$bin/tilth" plan "$out/island.xml" --radius 150
"$bin/tilth" export "$out/island.xml" "$out/sensors.csv"
"$bin/tilth" render "$out/island.xml" "$out/sensors.png" --view top
echo
echo "There is no display, so the editor was not opened. The example island's"
echo "heightmap.png, picture.png, sensors.csv and sensors.png are in $out"
