#!/usr/bin/env bash
# Runs the commands that the manual shows. The page on laws has a test of its own, and that on commands only
# synopses. Usage: manual.sh FOLDER-OF-TILTH SOURCE
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$1:$PATH

# The files that the reader is taken to have.
mkdir "$work/given" && cd "$work/given"
tilth export "$2/projects/farm.xml" dem.tif >/dev/null
tilth export "$2/projects/farm.xml" aerial.tif --map colour >/dev/null
tilth export "$2/projects/farm.xml" parcels.geojson --what fields >/dev/null
tilth export "$2/projects/farm.xml" yield.tif --map slope >/dev/null
tilth season "$2/projects/farm.xml" --out probes.csv >/dev/null
sed -i '/^2025-\(0[7-9]\|1\)/d; 1s/$/,depth_m/; 2,$s/$/,0.3/' probes.csv
{
    echo date,tmax,tmin,rain
    for day in {0..120}; do date -d "2025-04-01 +$day days" "+%F,2$((day % 3)),10,$((day % 9 == 8 ? 6 : 0))"; done
} >station.csv
echo '{"type":"Polygon","coordinates":[[[8.998,48.752],[9.002,48.752],[9.001,48.754],[8.998,48.752]]]}' >boundary.geojson

for page in "$2"/README.md "$2"/docs/*.md "$2"/docs/tutorials/*.md; do
    case $page in */laws.md | */commands.md) continue ;; esac
    cd "$(mktemp -d -p "$work")"
    cp "$work"/given/* .
    grep -q '^tilth new farm.xml' "$page" || cp -r "$2"/projects/farm.* .
    sed -n '/^tilth /p' "$page" | bash -ex >/dev/null
done
