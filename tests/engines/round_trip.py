"""Imports each glTF model under a folder, exports it and imports that again. The two pictures must be the same.

It also writes sheets with each model's own screenshot beside Tilth's picture, to be compared by eye.
"""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import numpy
from PIL import Image, ImageDraw

SIDE = 200
work = Path(sys.argv[2])
work.mkdir(exist_ok=True)


def tilth(*words):
    return json.loads(subprocess.run([os.environ["TILTH"], *map(str, words), "--json"], capture_output=True).stdout)


def stage(model):
    scene = work / "scene.xml"
    scene.write_text('<scene version="1"/>')
    tilth("add", scene, "sun", "--set", "hour=13")
    tilth("add", scene, "entity", "--name", "model", "--set", f"model={model.resolve()}", "--set", "clip=0", "--set", "state=loop")
    return scene


def picture(scene):
    report = tilth("render", scene, work / "picture.png", "--size", f"{SIDE}x{SIDE}", "--time", 0.4)
    return Image.open(work / "picture.png").convert("RGB"), [text for text in report["warnings"] if "no clip" not in text]


same, tried, pairs = 0, 0, {}
for model in sorted(Path(sys.argv[1]).rglob("*.gl[tb]*")):
    scene = stage(model)
    first, warnings = picture(scene)
    if any("placeholder" in text or "no such file" in text for text in warnings):
        print("not read:", *warnings)
        continue
    exported = work / f"{model.parent.name}-{model.stem}.glb"
    # At rest, so that the camera frames both alike.
    tilth("set", scene, "model.clip=-1")
    tilth("export", scene, exported)
    second, _ = picture(stage(exported))
    differing = (numpy.abs(numpy.asarray(first, int) - numpy.asarray(second, int)).max(axis=2) > 3).mean()
    tried += 1
    same += differing < 0.002
    if differing >= 0.002:
        print(f"{model}: {100 * differing:.1f}% of the pixels differ")
    for screenshot in model.parent.parent.glob("screenshot/screenshot.*"):
        if "Specular" not in model.parent.name:
            pairs[model.parent.parent.name] = (Image.open(screenshot).convert("RGB"), first)

sheet = Image.new("RGB", (8 * SIDE, math.ceil(len(pairs) / 4) * SIDE or 1), "white")
for number, (name, (reference, own)) in enumerate(pairs.items()):
    reference.thumbnail((SIDE, SIDE))
    left, top = number % 4 * 2 * SIDE, number // 4 * SIDE
    sheet.paste(reference, (left, top))
    sheet.paste(own, (left + SIDE, top))
    ImageDraw.Draw(sheet).text((left + SIDE + 2, top), name, "black")
sheet.save(work / "sheet.png")
print(f"{same} of {tried} models give the same picture after an export")
sys.exit(same < tried)
