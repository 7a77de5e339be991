"""Checks that what was released still holds: every command's flags and output, and the libraries' symbols.

Usage: released.py BUILD-FOLDER [--record]. Record only for a corrected wrong result or a new release.
"""
import hashlib
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FROZEN = SOURCE / "tests/frozen/released"
BUILD = Path(sys.argv[1]).resolve()
# Files that Tilth alone encodes. Those of other libraries may change with their versions.
OWN_FORMATS = {".r16", ".raw", ".r32", ".csv", ".gpx", ".kml", ".geojson", ".stl", ".obj", ".sdf", ".json"}


def tilth(words, folder):
    home = {"XDG_DATA_HOME": str(folder / "home"), "OCL_ICD_VENDORS": str(folder / "no-drivers")}
    done = subprocess.run([BUILD / "bin/tilth", *words], cwd=folder, env=os.environ | home, capture_output=True, text=True)
    return done.returncode, done.stdout.replace(str(folder), ".")


def thinned(value):
    """A long list keeps its length and about six of its items."""
    if isinstance(value, dict):
        return {key: thinned(part) for key, part in value.items()}
    if isinstance(value, list) and len(value) > 6:
        return {"length": len(value)} | {str(at): thinned(value[at]) for at in range(0, len(value), len(value) // 5)}
    return [thinned(part) for part in value] if isinstance(value, list) else value


def outcome(line, folder, twin):
    """Runs it with --json in one folder, and without in the other."""
    status, text = tilth([*shlex.split(line), "--json"], folder)
    report = json.loads(text)
    report.pop("warnings")  # They are for people, and may grow.
    summary = tilth(shlex.split(line), twin)[1].splitlines()
    if status != 0 or line.startswith("describe"):
        return {"status": status, "keys": dict.fromkeys(report, True)}
    if line == "laws":
        return {"json": {law["name"]: law for law in report["laws"]}}
    files = [folder / name for name in report.get("files", []) if Path(name).suffix in OWN_FORMATS]
    digests = {file.name: hashlib.sha256(file.read_bytes()).hexdigest()[:16] for file in files}
    return {"json": thinned(report), "summary": dict.fromkeys(summary, True), "files": digests}


def present():
    found = {"flags": {}, "symbols": {}, "runs": {}}
    with tempfile.TemporaryDirectory() as work:
        folder, twin = Path(work, "a").resolve(), Path(work, "b").resolve()
        for each in folder, twin:
            shutil.copytree(SOURCE / "projects", each)
            shutil.copytree(FROZEN, each, dirs_exist_ok=True)
        for command, flags in re.findall(r"(\S+)\) words='(.*)'", tilth(["describe", "bash"], folder)[1]):
            found["flags"][command] = dict.fromkeys(flags.split(), True)
        for line in (FROZEN / "commands.txt").read_text().splitlines():
            if line and not line.startswith("#"):
                assert line not in found["runs"], f"twice: {line}"
                found["runs"][line] = outcome(line, folder, twin)
    for library in "libtilth.so.1", "libtilth-physics.so.1", "tilth/laws/motion.so":
        listed = subprocess.check_output(["nm", "--dynamic", "--defined-only", BUILD / "lib" / library], text=True)
        found["symbols"][library] = dict.fromkeys(re.findall(r" T (tilth\w+)", listed), True)
    return found


def differences(now, frozen, path):
    """Anything may be added. Nothing may go or change."""
    if isinstance(frozen, list) and isinstance(now, list) and len(now) == len(frozen):
        now, frozen = dict(enumerate(now)), dict(enumerate(frozen))
    if isinstance(frozen, dict) and isinstance(now, dict):
        for key, part in frozen.items():
            if key == "triangles_drawn" and "TILTH_OTHER_MESHOPTIMIZER" in os.environ:
                continue
            yield from differences(now[key], part, f"{path} / {key}") if key in now else [f"{path} / {key} is gone"]
    elif now != frozen and not (isinstance(frozen, float) and isinstance(now, float) and math.isclose(now, frozen, rel_tol=1e-9, abs_tol=1e-9)):
        yield f"{path} is {now}, and was {frozen}"


now = present()
if "--record" in sys.argv:
    (FROZEN / "expected.json").write_text(json.dumps(now, indent=1, ensure_ascii=False) + "\n")
frozen = json.loads((FROZEN / "expected.json").read_text())
faults = list(differences(now, frozen, ""))
faults += [f"no run of {name}" for name in frozen["flags"] if not any(line.split()[0] == name for line in frozen["runs"])]
print("\n".join(faults) or f"{len(frozen['runs'])} runs of {len(frozen['flags'])} commands are as released.")
sys.exit(bool(faults))
