#!/usr/bin/env bash
# Builds the last commit in a Debian 13 root, runs every test there, and installs it with pip from a git URL.
# Usage: debian13.sh FOLDER [ARGUMENTS FOR CTEST]
set -euo pipefail
# shellcheck source=tests/platforms/roots.sh
. "$(dirname "$0")/roots.sh"
make_root trixie "$1"

git init --quiet "$root/checkout"
git -C "$root/checkout" fetch --quiet "$source" HEAD
git -C "$root/checkout" checkout --quiet --force FETCH_HEAD
in_root "/checkout/test.sh $(printf '%q ' --no-tests=error "${@:2}")"

echo "The installer now has nothing to do."
[[ -z $(in_root '/checkout/packaging/install-dependencies.sh build test') ]]

echo "pip builds it from a git URL, with no index."
in_root 'apt-get install -y -qq --no-install-recommends git; cd /tmp; python3 -m venv --clear --system-site-packages env
    env/bin/pip install --no-index git+file:///checkout; env/bin/python /checkout/tests/outside/installed.py env'
