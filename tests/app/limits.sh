#!/usr/bin/env bash
# Each stated limit, and each way to blow a small file up, is refused by name within a cap on memory and on
# processor time. Usage: limits.sh PATH-TO-TILTH
set -euo pipefail
tilth=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
failures=0

# Usage: gives STATUS PATTERN WORD...
gives() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    (ulimit -v 1500000 -t 20 && "$tilth" "$@" --threads 2) >said 2>&1 || status=$?
    if [[ $status -ne $wanted ]] || ! grep -qE -- "$pattern" said; then
        echo "FAILED: tilth $* gave $status, and not '$pattern': $(head -c 300 said)"
        failures=$((failures + 1))
    fi
}
refuses() { gives 1 "$@"; }
repeat() { awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'; }
scene() { { echo '<scene>' && cat && echo '</scene>'; } >scene.xml; }

echo "Entities are never expanded."
{
    echo '<!DOCTYPE scene [<!ENTITY e0 "ha">'
    for level in {1..12}; do echo "<!ENTITY e$level \"$(repeat 10 "&e$((level - 1));")\">"; done
    echo ']><scene><entity name="&e12;"/></scene>'
} >scene.xml
gives 0 '"&e12;"' info scene.xml --json

echo "Includes."
chain() { for level in $(seq "$1"); do echo "<group>$(repeat "$2" "<include file='$((level - 1)).xml'/>")</group>" >"$level.xml"; done; }
echo '<group/>' >0.xml
chain 20 10 && scene <<<'<include file="20.xml"/>'
refuses '1,000,000 nodes' info scene.xml
chain 40 1 && scene <<<'<include file="40.xml"/>'
refuses 'limit of 32 levels' info scene.xml
echo "<note>$(repeat 100000 x)</note>" >0.xml
chain 3 100 && scene <<<'<include file="3.xml"/>'
refuses 'limit of 512 MiB' info scene.xml
scene <<<'<include file="/dev/zero"/>'
refuses 'device or pipe' info scene.xml

echo "One data file, named many times, is held once."
mkdir scene.data && head -c $((2048 * 2048 * 4)) /dev/zero >scene.data/big.f32
scene <<<"<terrain columns='9' rows='9'>$(repeat 500 "<stamp data='scene.data/big.f32' columns='2048' rows='2048'/>")</terrain>"
gives 0 '9 x 9 samples' info scene.xml

echo "Deep nesting."
for element in group unknown; do
    { repeat 200000 "<$element>" && repeat 200000 "</$element>"; } | scene
    refuses 'limit of 256 levels' info scene.xml
done
{ printf '{"type":"Polygon","coordinates":' && repeat 200000 '['; } >deep.geojson
refuses deep.geojson fields deep.geojson
{ printf '<kml>' && repeat 200000 '<Folder>' && repeat 200000 '</Folder>' && echo '</kml>'; } >deep.kml
refuses deep.kml fields deep.kml

echo "Counts and sizes."
repeat 1000001 '<group/>' | scene
refuses '1,000,000 nodes' info scene.xml
scene <<<"<sensors>$(repeat 100001 '<sensor/>')</sensors>"
refuses '100,000 sensors' info scene.xml
for size in 16386 1e300 -1; do
    scene <<<"<terrain columns='$size'/>"
    refuses 'line 2: columns.*16,385' info scene.xml
done
"$tilth" new small.xml --size 33 >/dev/null
refuses '16,385' new big.xml --size 16386
refuses '16,385' export small.xml big.r16 --size 16386
refuses '131,073' export small.xml big.r16 --size 131074 --tiles 16
refuses '16,385' export small.xml big.glb --size 1e9
refuses '16384' render small.xml big.png --size 1e9
refuses '100,000' plan small.xml --radius 0.001
refuses '100,000' plan small.xml --count 100001
refuses 'ten billion' simulate small.xml --seconds 1e300
printf 'ncols 2000000000\nnrows 2000000000\nxllcorner 500\nyllcorner 500\ncellsize 1\n1 2\n' >big.asc
refuses big.asc new big.xml --dem big.asc
printf 'abcd' >big.r16
refuses big.r16 new big.xml --dem big.r16 --size 2000000000 --range 0:1
printf 'date,tmax,tmin,rain\n1800-01-01,9,1,0\n2020-01-01,9,1,0\n' >long.csv
refuses '200 years' season small.xml --weather long.csv

echo "NaN and infinity."
for number in nan inf -inf 1e999; do
    scene <<<"<terrain cell='$number'/>"
    refuses 'line 2: cell' info scene.xml
    scene <<<"<entity><position x='$number'/></entity>"
    refuses 'line 2: position' info scene.xml
    scene <<<"<field outline='POLYGON((0 0, 1 $number, 1 1))'/>"
    refuses 'line 2: outline' info scene.xml
    refuses 'noise.scale' set small.xml "noise.scale=$number"
    refuses '--radius' plan small.xml "--radius=$number"
done

echo "What is within the limits but beyond the memory gets a message too."
refuses 'not enough memory' export small.xml big.png --size 16385 --map normal
[[ $failures -eq 0 ]]
