#!/usr/bin/env bash
# On a driver below OpenGL 3.3, both programs say so, and exports still work. Usage: old-opengl.sh FOLDER-OF-TILTH
set -euo pipefail
work=$(mktemp -d)
editor=
trap '[[ -z $editor ]] || kill $editor; wait; rm -rf "$work"' EXIT
cd "$work"
export PATH=$1:$PATH XDG_DATA_HOME=$work XDG_CONFIG_HOME=$work
export LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=2.1 __GLX_VENDOR_LIBRARY_NAME=mesa
export __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json

tilth new scene.xml --size 33
tilth export scene.xml heights.png
if tilth render scene.xml view.png 2>said; then exit 1; fi
grep 'needs OpenGL 3.3' said

tilth-editor 2>told &
editor=$!
timeout 120 xdotool search --sync --onlyvisible --name '^Tilth$'
grep 'needs OpenGL 3.3' told
