#!/usr/bin/env bash
# Drives the editor under a headless Weston, at scales of 1, 1.5 and 2. Usage: wayland.sh [SUITE], after ./test.sh
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
"$source/packaging/install-dependencies.sh" platforms
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR WAYLAND_DISPLAY=tilth QT_QPA_PLATFORM=wayland QTEST_DISABLE_STACK_DUMP=1
export XDG_DATA_HOME=$XDG_RUNTIME_DIR/data XDG_CONFIG_HOME=$XDG_RUNTIME_DIR/config
unset DISPLAY
trap 'kill "$compositor" 2>/dev/null || true; rm -rf "$XDG_RUNTIME_DIR"' EXIT

# Weston's own scales are whole, so Qt supplies the fraction.
for scales in 1:1 1:1.5 2:1; do
    echo "Weston at ${scales%:*}, and Qt at ${scales#*:}"
    weston --backend=headless-backend.so --no-config --idle-time=0 --socket=tilth --width=2800 --height=1700 \
        --scale="${scales%:*}" --log="$XDG_RUNTIME_DIR/log" &
    compositor=$!
    until [[ -S $XDG_RUNTIME_DIR/tilth ]]; do kill -0 "$compositor" && sleep 0.1; done
    export QT_SCALE_FACTOR=${scales#*:}

    grep -m1 'drew the scene' <(QT_LOGGING_RULES=tilth.launch.info=true timeout 10 "$source/build/bin/tilth-editor" \
        "$source/projects/farm.xml" 2>&1)
    "$source/build/bin/tilth-editor-tests" "${1:-ViewportTest}"
    kill "$compositor"
    wait "$compositor" || true
done
