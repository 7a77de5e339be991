#!/usr/bin/env bash
# Compiles the Java example with all warnings as errors, and holds its result to g t^2 / 2. Usage: java.sh LIBRARY
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
jna=/usr/share/java/jna.jar
javac -Xlint:all -Werror -cp $jna -d "$work" "$(dirname "$0")/../outside/Fall.java"
java -cp "$jna:$work" Fall "$(realpath "$1")" | grep -x 'It fell 19.620000 m in 2 s'
