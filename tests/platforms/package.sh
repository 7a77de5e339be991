#!/usr/bin/env bash
# Makes the Debian package, installs it in a fresh Debian 12 root, and runs the manual's commands and Python there.
# Usage: package.sh NEW-FOLDER
set -euo pipefail
# shellcheck source=tests/platforms/roots.sh
. "$(dirname "$0")/roots.sh"
[[ ! -e $1 ]] || { echo "$1 exists, and the root must be fresh." >&2 && exit 2; }
make_root bookworm "$1"

"$source/install.sh" --deb
mkdir -p "$root/given"
cp "$source"/build/tilth_*.deb "$source/tests/app/manual.sh" "$source/tests/outside/installed.py" "$root/given"
in_root 'cd /given; apt-get update -qq; apt-get install -y -qq --no-install-recommends ./tilth_*.deb >/dev/null
    cp -r /usr/share/doc/tilth/{README.md,docs} .; cp -r /usr/share/tilth/examples projects
    ./manual.sh /usr/bin /given; python3 installed.py /usr'
echo "The package does all that the manual shows."
