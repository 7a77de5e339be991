#!/usr/bin/env bash
# What the scripts that work in a Debian root share. They need to run as root.

source=$(cd "$(dirname "$0")/../.." && pwd)

# Usage: make_root SUITE FOLDER. One that is there already is used again.
make_root() {
    root=$2
    "$source/packaging/install-dependencies.sh" platforms
    [[ -e $root/etc/debian_version ]] || debootstrap --variant=minbase "$1" "$root"
}

# The mounts last only as long as the command.
in_root() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; mount --rbind /sys "$0/sys"; exec chroot "$0" "$@"' \
        "$root" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive bash -euc "$1"
}
