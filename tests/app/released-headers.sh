#!/usr/bin/env bash
# Builds the release's own example program and law against the release's headers, and runs them on this build.
# Usage: released-headers.sh BUILD
set -euo pipefail
frozen=$(cd "$(dirname "$0")/../frozen/released" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH=$1/bin:$PATH

# The release damped a point mass more than its parameters say. With the right bounce, it takes 16 s to come to rest.
sed 's/tilthAdvance(engine, 10)/tilthAdvance(engine, 30)/' "$frozen/Main.cpp" >Main.cpp
"${CXX:-c++}" -I "$frozen/include" Main.cpp -L "$1/lib" "-Wl,-rpath,$1/lib" -ltilth -ltilth-physics -o program
./program

mkdir laws
"${CC:-cc}" -I "$frozen/include" -shared -fPIC "$frozen/tether.c" -o laws/tether.so
tilth new swing.xml --preset empty
tilth add swing.xml point-mass --name bob --set position=1,0,0
tilth add swing.xml law --name motion
tilth add swing.xml law --name tether --set stiffness=4
tilth simulate swing.xml --seconds 1 --laws laws | grep 'bob *at -0\.416' # cos 2
