#!/usr/bin/env bash
# Installs the Debian packages that are missing, and does nothing when none is.
# Usage: install-dependencies.sh [build] [test] [lint] [package] [platforms]
set -euo pipefail

build=(
    g++ cmake ninja-build ccache mold pkg-config python3 python3-numpy
    qt6-base-dev qt6-svg-dev qt6-charts-dev qt6-qpa-plugins qt6-wayland libqt6opengl6-dev fonts-dejavu-core
    libepoxy-dev libgl1 libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libnoise-dev libhwy-dev libtbb-dev libxxhash-dev libicu-dev libtinygltf-dev libcgal-dev
    libgdal-dev libproj-dev libgeos-dev libopenexr-dev liblbfgs-dev libmeshoptimizer-dev zlib1g-dev
    libboost-dev libisal-dev libtiff-dev
    libpango1.0-dev libcairo2-dev libqrencode-dev libeigen3-dev libmuparser-dev
    libassimp-dev libdraco-dev libwebp-dev libstb-dev libpugixml-dev nlohmann-json3-dev libcli11-dev libglm-dev libfmt-dev
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libbullet-dev ocl-icd-opencl-dev opencl-clhpp-headers
)
test=(
    xvfb xauth locales assimp-testmodels pocl-opencl-icd xdotool poppler-utils libembree-dev
    python3-pytest python3-pandas python3-geopandas python3-distributed python3-venv default-jdk-headless libjna-java
)
package=(dpkg-dev file python3-pip)
platforms=(debootstrap g++-aarch64-linux-gnu qemu-user weston git)
lint=(git clang-format-19 clang-tidy-19 shellcheck mypy)

wanted=()
for group in "${@:-build}"; do
    case $group in
    build) wanted+=("${build[@]}") ;;
    test) wanted+=("${test[@]}") ;;
    lint) wanted+=("${lint[@]}") ;;
    package) wanted+=("${package[@]}") ;;
    platforms) wanted+=("${platforms[@]}") ;;
    *) echo "Unknown group '$group'; choose from build, test, lint, package and platforms." >&2 && exit 2 ;;
    esac
done

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. Tilth needs your system's versions of: ${wanted[*]}" >&2
    exit 0
fi

# A name may stand for another package that provides it, as libqt6opengl6-dev does from Debian 13 on.
present=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr -s ' ,' '\n')
missing=()
for name in "${wanted[@]}"; do
    grep -qxF -- "$name" <<<"$present" || missing+=("$name")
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
