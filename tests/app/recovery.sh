#!/usr/bin/env bash
# Kills the real editor after an edit, and recovers the edit at the next start. Usage: recovery.sh TILTH-EDITOR
set -euo pipefail
work=$(mktemp -d)
editor=
trap '[[ -z $editor ]] || kill -9 $editor; wait; rm -rf "$work"' EXIT
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache

eventually() {
    local deadline=$((SECONDS + 120))
    while ((SECONDS < deadline)); do
        "$@" && return
        sleep 0.1
    done
    echo "FAILED: $*" >&2 && exit 1
}
focus() { xdotool search --onlyvisible --name "$1" windowfocus --sync 2>/dev/null; }
is_kept() { grep -rqs "name=\"$1\"" "$XDG_DATA_HOME"/tilth/recovery/*/scene.xml; }
add_and_wait() {
    eventually focus 'untitled.*Tilth'
    xdotool key ctrl+k sleep 0.5 key ctrl+a type "add group --name $1"
    xdotool key Return sleep 3
    is_kept "$1"
}

"$1" &
editor=$!
eventually add_and_wait first
kill -9 $editor
wait $editor || true

"$1" &
editor=$!
eventually focus 'Recover unsaved work'
touch "$work/asked"
xdotool key Return
# The editor keeps its own copy of what it recovered.
is_rewritten() { [[ -n $(find "$XDG_DATA_HOME" -name scene.xml -newer "$work/asked") ]]; }
eventually is_rewritten
is_kept first
