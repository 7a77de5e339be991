#!/usr/bin/env bash
# rattler-build runs this, with PREFIX, SP_DIR and the compilers set.
set -euo pipefail

# Four small libraries were not to be had from conda-forge, so Debian's go into the package.
debian=$PWD/from-debian
mkdir -p "$debian/include" "$debian/pkgconfig"
cp -r /usr/include/{libnoise,stb,tiny_gltf.h,qrencode.h} "$debian/include"
cp -a /usr/lib/libnoise.so* /usr/lib/x86_64-linux-gnu/lib{stb,qrencode}.so* "$PREFIX/lib"
for name in stb libqrencode; do
    printf 'Name: %s\nDescription:\nVersion: 0\nLibs: -L%s -l%s\n' $name "$PREFIX/lib" "${name#lib}" >"$debian/pkgconfig/$name.pc"
done
export PKG_CONFIG_PATH=$debian/pkgconfig:$PREFIX/lib/pkgconfig:$PREFIX/share/pkgconfig CXXFLAGS="$CXXFLAGS -isystem $debian/include"

cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DTILTH_MOLD=OFF -DTILTH_TESTS="$TILTH_TESTS" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DTILTH_PYTHON_FOLDER="${SP_DIR#"$PREFIX"/}"
cmake --build build --parallel "$CPU_COUNT"
if [[ $TILTH_TESTS == ON ]]; then
    # Debian's Java loads Debian's libstdc++, which is too old for this build.
    OCL_ICD_VENDORS=/etc/OpenCL/vendors TILTH_OTHER_MESHOPTIMIZER=1 QTEST_DISABLE_STACK_DUMP=1 \
        ctest --test-dir build --parallel "$CPU_COUNT" --output-on-failure --exclude-regex JavaApi
fi
cmake --install build
