#!/usr/bin/env bash
# Installs the Debian 12 packages that are missing, and does nothing when none is.
# Usage: install-dependencies.sh [build] [test] [lint]
set -euo pipefail

build=(
    g++ cmake ninja-build ccache mold pkg-config
    qt6-base-dev qt6-svg-dev qt6-charts-dev qt6-qpa-plugins libqt6opengl6-dev fonts-dejavu-core
    libepoxy-dev libgl1 libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libnoise-dev libhwy-dev libtbb-dev libxxhash-dev libicu-dev libtinygltf-dev libcgal-dev
    libgdal-dev libproj-dev libgeos-dev libopenexr-dev liblbfgs-dev libmeshoptimizer-dev zlib1g-dev
    libpango1.0-dev libcairo2-dev libqrencode-dev libeigen3-dev libmuparser-dev
    libassimp-dev libdraco-dev libwebp-dev libstb-dev libpugixml-dev nlohmann-json3-dev libcli11-dev libglm-dev libfmt-dev
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libbullet-dev ocl-icd-opencl-dev opencl-clhpp-headers
)
test=(xvfb xauth locales assimp-testmodels pocl-opencl-icd python3 xdotool poppler-utils)
lint=(git clang-format-19 clang-tidy-19 shellcheck mypy)

wanted=()
for group in "${@:-build}"; do
    case $group in
    build) wanted+=("${build[@]}") ;;
    test) wanted+=("${test[@]}") ;;
    lint) wanted+=("${lint[@]}") ;;
    *) echo "Unknown group '$group'; choose from build, test and lint." >&2 && exit 2 ;;
    esac
done

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. Tilth needs your system's versions of: ${wanted[*]}" >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null; then
        missing+=("$package")
    fi
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

echo "Tilth needs these packages, which will now be installed: ${missing[*]}"
as_root=()
if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. Run $0 $* as root, and then try again." >&2
        exit 1
    fi
    as_root=(sudo)
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
