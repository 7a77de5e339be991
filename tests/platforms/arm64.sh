#!/usr/bin/env bash
# Cross-compiles the terrain's kernels and their tests for arm64, and runs them under qemu-user on a processor with SVE
# and on one without. Noise must give the bytes that it gives here. Usage: arm64.sh FOLDER, after ./test.sh
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
"$source/packaging/install-dependencies.sh" platforms
mkdir -p "$1/lists/partial" "$1/packages"
cd "$1"

if [[ ! -d root ]]; then
    arm=(-qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 "-oDir::State::Lists=$PWD/lists")
    apt-get "${arm[@]}" update
    (cd packages && apt-get "${arm[@]}" download libhwy{-dev,1} libnoise{-dev,0} libtbb{-dev,12} libxxhash{-dev,0} \
        libicu{-dev,72} libfmt-dev libglm-dev libgtest-dev libgmock-dev nlohmann-json3-dev)
    for package in packages/*.deb; do dpkg -x "$package" root; done
fi
cmake -S "$source/tests/platforms" -B build -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DLIBRARIES="$PWD/root/usr" >/dev/null
cmake --build build --parallel "$(nproc)"

"$source/build/bin/tilth-digests" >here
for processor in cortex-a72 max; do
    run=(qemu-aarch64 -cpu "$processor" -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$PWD/root/usr/lib/aarch64-linux-gnu:$PWD/root/usr/lib")
    "${run[@]}" build/bin/digests >there
    diff <(grep ^noise here) <(grep ^noise there)
    diff here there || echo "Erosion differs, as it may between instruction sets."
done
"${run[@]}" build/bin/kernel-tests --gtest_brief=1
