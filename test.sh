#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")"

packaging/install-dependencies.sh build test
cmake --preset release --log-level=WARNING -DTILTH_WARNINGS_AS_ERRORS="${TILTH_WARNINGS_AS_ERRORS:-OFF}" >/dev/null
cmake --build --preset release --parallel "$(nproc)"

if [[ -z ${TILTH_SAMPLE_DATA:-} && -d ../shared/data ]]; then
    TILTH_SAMPLE_DATA=$(cd ../shared/data && pwd)
    export TILTH_SAMPLE_DATA
fi
ctest --preset release --parallel "$(nproc)" "$@"
