import json
import subprocess
from pathlib import Path

import pytest

import tilth

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(tilth.__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command_line(*words):
    """What the program itself answers, which the package must agree with."""
    ran = subprocess.run([BUILD / "bin/tilth", *map(str, words), "--json"], capture_output=True, check=False)
    return json.loads(ran.stdout)
