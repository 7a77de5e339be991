#!/usr/bin/env bash
# Fails, and then kills, a save and an export at each write, sync and rename. Usage: faults.sh TILTH FAULTY-DISK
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

# Runs a command of tilth in a copy of old/, with a fault at each place in turn.
at_every_fault() {
    local kills=$1 at=0 status
    shift
    rm -rf new && cp -r old new && (cd new && "$tilth" "$@" >/dev/null)
    while :; do
        rm -rf tried mark && cp -r old tried
        at=$((at + 1)) status=0
        (cd tried && env ${kills:+TILTH_FAULT_KILLS=1} TILTH_FAULT_AT=$at TILTH_FAULT_MARK="$work/mark" \
            LD_PRELOAD="$shim" "$tilth" "$@") >/dev/null 2>&1 || status=$?
        [[ -d mark ]] || break
        if [[ -n $kills ]]; then
            "$tilth" info tried/scene.xml >/dev/null
            for file in tried/*.*; do
                [[ -d $file ]] || cmp -s "$file" "old/${file#*/}" || cmp "$file" "new/${file#*/}"
            done
        elif [[ $status -eq 0 ]]; then
            diff -r new tried
        else
            [[ $status -eq 1 ]] && diff -r old tried || exit 1
        fi
    done
    echo "$1: $((at - 1)) places${kills:+, killed}"
    [[ $at -gt 6 ]]
}

for kills in '' yes; do
    at_every_fault "$kills" brush scene.xml lower --at 20,0 --strength 3
    at_every_fault "$kills" export scene.xml map.png --tiles 2x1
done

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
