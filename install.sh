#!/usr/bin/env bash
# Builds what an installation needs, and no tests.
# Usage: install.sh PREFIX    installs there, such as ~/.local
#        install.sh --deb     leaves a Debian package in build/
#        install.sh --wheel   leaves a Python wheel in build/
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)

if [[ $# -ne 1 || ($1 == -* && $1 != --deb && $1 != --wheel) ]]; then
    sed -n '2,5s/^# //p' "$0" >&2
    exit 2
fi

groups=(build)
[[ $1 != -* ]] || groups+=(package)
"$root/packaging/install-dependencies.sh" "${groups[@]}"
cmake -S "$root" --preset release --log-level=WARNING >/dev/null
cmake --build "$root/build" --parallel "$(nproc)" --target tilth_installed

case $1 in
--deb) (cd "$root/build" && cpack) ;;
--wheel) /usr/bin/python3 -m pip wheel --no-index --no-deps --config-settings "build=$root/build" -w "$root/build" "$root" ;;
*) cmake --install "$root/build" --prefix "$1" ;;
esac
