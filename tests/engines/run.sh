#!/usr/bin/env bash
# Opens bundles and GLB files in other people's programs. Each part runs if its program is on the PATH, and none is in CI.
# Usage: run.sh [FOLDER], which keeps the bundles and Blender's pictures.
#   blender   Debian's package
#   gz        gz-sim from conda-forge, with its python3 first on the PATH or named by GZ_PYTHON
#   node      with Khronos's gltf-validator package in NODE_PATH; GLTF_SAMPLES may name a folder of models
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export TILTH=${TILTH:-$here/../../build/bin/tilth}
work=${1:-$(mktemp -d)}
mkdir -p "$work"
cd "$work"

add() {
    local arguments=("$1" --name "$2")
    for word in "${@:3}"; do
        case $word in
        @*) arguments+=(--parent "${word#@}") ;;
        *) arguments+=(--set "$word") ;;
        esac
    done
    "$TILTH" add level.xml "${arguments[@]}" >/dev/null
}

"$TILTH" new level.xml --preset hills --force >/dev/null
"$TILTH" resize level.xml --size 513x513 >/dev/null
add georeference place crs=EPSG:25832 easting=680000 northing=5400000
add spline lane 'points=-300,-100 -120,-20 40,10 300,120' 'widths=6 10 10 6' bridges=2
add spline track 'points=-120,-20 -160,160'
add group yard position=60,0,-60 rotation=0,30,0
add footing yard-footing @yard pad-width=44
add entity 'barn "a" <&>' @yard shape=box size=8,5,12 position=0,2.5,0 colour=#a04030
add entity farmer @yard model=figure clip=1 state=loop position=7,0,0 rotation=0,90,0
add entity cone @yard shape=cone position=8,3,4 rotation=20,40,60 scale=1,2,3
add entity vane @yard shape=box size=3,0.2,0.2 position=0,6,0 spin=0,45,0
add entity door @yard shape=box size=2,0.1,1 position=-7,4,0 mass=5
add joint hinge @yard from=door position=-8,4,0 rotation=90,0,0
add light lamp @yard position=6,3,2
add camera near @yard position=14,5,17 rotation=-8,38,0

if command -v blender >/dev/null; then
    "$TILTH" bundle level.xml blender --for blender
    blender --background --factory-startup --python-exit-code 1 --python blender/tilth_level.py --python "$here/in_blender.py"
fi
if command -v gz >/dev/null; then
    "$TILTH" bundle level.xml gazebo --for gazebo
    gz sdf --check gazebo/world.sdf
    "${GZ_PYTHON:-python3}" "$here/in_gazebo.py" gazebo
fi
if node --eval 'require("gltf-validator")' 2>/dev/null; then
    "$TILTH" bundle level.xml godot --for godot
    "$TILTH" export level.xml whole.glb --instancing
    [[ -z ${GLTF_SAMPLES:-} ]] || /usr/bin/python3 "$here/round_trip.py" "$GLTF_SAMPLES" samples
    find . -name '*.glb' -print0 | xargs -0 node "$here/validate.js"
fi
