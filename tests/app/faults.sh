#!/usr/bin/env bash
# Fails, and then kills, saves and exports at each write, sync and rename. Usage: faults.sh TILTH FAULTY-DISK [all]
# With "all" it also takes the outputs that are slow to make, which needs some minutes.
set -euo pipefail
tilth=$1 shim=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir old
"$tilth" new old/scene.xml --size 200x33 >/dev/null
"$tilth" brush old/scene.xml raise --at 0,0 >/dev/null
"$tilth" export old/scene.xml old/map.png --tiles 2x1 >/dev/null
"$tilth" set old/scene.xml noise.seed=2 >/dev/null

# The shim does not see the C library's own flushes, so also refuse the last byte of each file that new/ gained.
one_byte_short() {
    local file status
    while read -r file; do
        if cmp -s "new/$file" "old/$file"; then continue; fi
        rm -rf tried && cp -r old tried
        status=0
        (cd tried && prlimit --fsize=$(($(stat -c %s "../new/$file") - 1)) "$tilth" "$@") >/dev/null 2>&1 || status=$?
        [[ $status -eq 1 ]] && diff -r old tried || exit 1
    done < <(find new -type f -printf '%P\n')
}

least_places=6 # Fewer would mean that the shim no longer sees the writes.

# Runs a command of tilth in a copy of old/, with a fault at each place in turn.
at_every_fault() {
    local kills=$1 at=0 status
    shift
    rm -rf new && cp -r old new && (cd new && "$tilth" "$@" >/dev/null 2>&1)
    while :; do
        rm -rf tried mark && cp -r old tried
        at=$((at + 1)) status=0
        (cd tried && env ${kills:+TILTH_FAULT_KILLS=1} TILTH_FAULT_AT=$at TILTH_FAULT_MARK="$work/mark" \
            LD_PRELOAD="$shim" "$tilth" "$@") >/dev/null 2>&1 || status=$?
        [[ -d mark ]] || break
        if [[ -n $kills ]]; then
            "$tilth" info tried/scene.xml >/dev/null
            # Hidden files are unfinished ones, which nothing reads.
            while read -r file; do
                cmp -s "tried/$file" "old/$file" || cmp "tried/$file" "new/$file"
            done < <(find tried -name '.*' -prune -o -type f -printf '%P\n')
        elif [[ $status -eq 0 ]]; then
            diff -r new tried
        else
            [[ $status -eq 1 ]] && diff -r old tried || exit 1
        fi
    done
    echo "$*: $((at - 1)) places${kills:+, killed}"
    [[ $((at - 1)) -ge $least_places ]]
    [[ -n $kills ]] || one_byte_short "$@"
}

for kills in '' yes; do
    at_every_fault "$kills" brush scene.xml lower --at 20,0 --strength 3
    at_every_fault "$kills" export scene.xml map.png --tiles 2x1
    at_every_fault "$kills" export scene.xml map.tif
    at_every_fault "$kills" export scene.xml map.exr
done

if [[ ${3:-} == all ]]; then
    export OGR_CURRENT_DATE=2025-01-01T00:00:00.000Z # A GeoPackage records when it was written.
    least_places=4 # One small file is a write, two syncs and a rename.
    mv old plain && mkdir old
    echo '{"type":"Polygon","coordinates":[[[8.998,48.752],[9.002,48.752],[9.001,48.754],[8.998,48.752]]]}' >field.geojson
    {
        "$tilth" new old/scene.xml --field field.geojson --size 65
        "$tilth" plan old/scene.xml --radius 60
        "$tilth" links old/scene.xml --gateway auto --mast 4
        "$tilth" add old/scene.xml entity --set shape=box --set mass=1
        "$tilth" season old/scene.xml --out probes.csv
        sed -i '/^2025-\(0[7-9]\|1\)/d; 1s/$/,depth_m/; 2,$s/$/,0.3/' probes.csv
        cp -r old unread
        "$tilth" import old/scene.xml --readings probes.csv
    } >/dev/null
    for kills in '' yes; do
        for file in plan.pdf plan.html crew.gpx sensors.{csv,geojson,kml,gpkg,shp} land.{glb,obj,stl,asc,r16,r32}; do
            at_every_fault "$kills" export scene.xml "$file"
        done
        at_every_fault "$kills" export scene.xml week.html --what week
        at_every_fault "$kills" readings scene.xml --out readings.csv
        at_every_fault "$kills" simulate scene.xml --seconds 0.2 --out run.csv
        at_every_fault "$kills" rockfall scene.xml --at 0,0 --count 5 --out rocks.tif
        at_every_fault "$kills" rockfall scene.xml --at 0,0 --count 5 --keep
        at_every_fault "$kills" render scene.xml view.png --size 32x32
        at_every_fault "$kills" bundle scene.xml level --for blender --once
    done
    rm -r old && mv unread old
    for kills in '' yes; do at_every_fault "$kills" import scene.xml --readings "$work/probes.csv"; done
    rm -r old && mv plain old
fi

echo "Killed at random moments, with no shim, a scene is the old one or the new."
rm -rf new && cp -r old new
started=${EPOCHREALTIME//[.,]/}
"$tilth" brush new/scene.xml lower --at 20,0 >/dev/null
microseconds=$((${EPOCHREALTIME//[.,]/} - started))
RANDOM=1
for _ in {1..30}; do
    rm -rf tried && cp -r old tried
    timeout --foreground -s KILL "$((microseconds * (60 + RANDOM % 50) / 100))e-6" \
        "$tilth" brush tried/scene.xml lower --at 20,0 >/dev/null || true
    cmp -s tried/scene.xml old/scene.xml || cmp tried/scene.xml new/scene.xml
    "$tilth" info tried/scene.xml >/dev/null
done
