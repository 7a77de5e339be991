#!/usr/bin/env bash
# Tests of the tilth process itself: signals, limits and the locale. Usage: program.sh PATH-TO-TILTH
set -euo pipefail
tilth=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

make_outputs() {
    mkdir "$1"
    "$tilth" new "$1/scene.xml" --size 65x33 --cell 2.5 --set noise.scale=33.25
    "$tilth" plan "$1/scene.xml" --layout lloyd --count 5 --radius 20.5
    "$tilth" export "$1/scene.xml" "$1/sensors.csv"
    "$tilth" export "$1/scene.xml" "$1/heights.png"
}

echo "A German locale and a folder with odd letters change no byte."
mkdir locales
localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
LC_ALL=C make_outputs plain
(export LOCPATH=$work/locales LC_ALL=de_DE.UTF-8 && make_outputs 'Поле é 田') 2> >(grep -v setlocale >&2)
diff -r plain 'Поле é 田' || fail "the outputs differ"

echo "A write that runs out of room leaves the old files whole."
cp -r plain before
if (ulimit -f 0 && "$tilth" set plain/scene.xml noise.seed=9) 2>&1 | cat; then fail "the save claimed success"; fi
if (ulimit -f 1 && "$tilth" export plain/scene.xml plain/heights.png) 2>&1 | cat; then fail "the export claimed success"; fi
diff -r before plain || fail "a failed write changed something"

echo "A video that ffmpeg cuts short is an error with its cause, and replaces nothing."
mkdir mocks films
cat >mocks/ffmpeg <<'END'
#!/usr/bin/env bash
# As ffmpeg 5.1 does on a full disk.
[[ $1 == -version ]] && exit
file=${*: -1}
echo half >"${file#file:}"
echo "Error writing trailer: No space left on device" >&2
[[ " $* " != *" -xerror "* ]]
END
chmod +x mocks/ffmpeg
echo old >films/film.mp4
if PATH=$work/mocks:$PATH "$tilth" render plain/scene.xml films/film.mp4 --size 16x16 --until 1 --fps 2 2>errors; then
    fail "the film claimed success"
fi
grep 'film.mp4.*No space left' errors || fail "the cause was not given"
[[ $(ls -A films) == film.mp4 && $(<films/film.mp4) == old ]] || fail "a failed film changed something"

echo "If the scene cannot be saved after a command's own files, the message says that those are in place."
mkdir study
"$tilth" new study/scene.xml --size 9 >/dev/null
cp study/scene.xml before.xml
if message=$(prlimit --fsize="$(stat -c %s before.xml)" "$tilth" rockfall study/scene.xml --at 0,0 --count 3 --keep \
    --out study/rocks.r32 2>&1); then fail "the scene was saved"; fi
[[ $message == *"scene.xml: cannot be written"*"as it was, but study/rocks.r32 and "*" more are in place"* ]] || fail "$message"
cmp before.xml study/scene.xml
[[ -s study/rocks.r32 ]] || fail "the maps are missing"

echo "Ctrl-C stops cleanly and leaves no file."
mkdir stopped
"$tilth" export plain/scene.xml stopped/big.png --size 12001x12001 --threads 1 &
until [[ -n $(ls -A stopped) ]]; do
    kill -0 $! || fail "the export ended before it began to write"
    sleep 0.02
done
kill -INT $!
status=0
wait $! || status=$?
[[ $status -eq 1 ]] || fail "the exit status was $status"
[[ -z $(ls -A stopped) ]] || fail "files were left behind"

echo "Commands side by side take turns, and a killed one blocks no one."
"$tilth" new shared.xml --size 33
flock --no-fork shared.xml sleep 600 &
holder=$!
while flock --nonblock shared.xml true; do sleep 0.02; done
adders=()
for number in {1..12}; do
    "$tilth" add shared.xml entity --name "box$number" >/dev/null &
    adders+=($!)
done
sleep 1
if grep -q '<entity' shared.xml; then fail "a command did not wait for the lock"; fi
kill -KILL $holder
for adder in "${adders[@]}"; do wait "$adder" || fail "a command failed"; done
[[ $(grep -c '<entity' shared.xml) -eq 12 ]] || fail "nodes were lost"
