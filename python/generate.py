"""Writes the package's commands and kinds, and their stubs, from what `tilth describe tables` prints.

Usage: generate.py TABLES.json PACKAGE-FOLDER
"""

import json
import keyword
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HEADER = (
    "# Made by generate.py from the engine's tables.\n# ruff: noqa: E501, I001\nfrom __future__ import annotations\n"
)
KEY_TYPES = {"switch": "bool", "integer": "int", "number": "float", "vector": "Vector"}
# What a flag takes, as --help spells it.
NUMBERS = (
    "BYTES DB DBM DEG DEGREES DT GRADIENT HA K M METRES MHZ MINUTES MM_PER_HOUR N PERCENT PRICE S SECONDS SHARE T V"
)


def identifier(name: str) -> str:
    word = name.lstrip("-").lower().replace("-", "_")
    return word + "_" * keyword.iskeyword(word)


def docstring(text: str, indent: int) -> str:
    lines = text.replace("\\", "\\\\").replace('"', '\\"').splitlines()
    body = "\n".join(" " * indent + line if line else "" for line in lines).lstrip()
    return f'{" " * indent}"""{body}' + (f'\n{" " * indent}"""\n' if len(lines) > 1 else '"""\n')


def type_of(option: Row) -> str:
    takes = option["takes"] or option["name"]
    if takes.startswith("-"):
        return "bool"
    if "=" in takes or takes == "ASSIGNMENTS":
        return "Assignments"
    if takes in NUMBERS.split():
        return "float"
    one = "File" if takes.startswith(("FILE", "FOLDER")) else "Value"
    return f"{one} | Sequence[{one}]" if option["repeats"] else one


def function_for(command: Row, is_stub: bool) -> str:
    options = command["options"]
    takes_scene = command["scene"] in ("changes", "reads")
    words = ["scene: Subject"] if takes_scene else []
    words += ["scene: PathName | None = None"] if command["scene"] == "creates" else []
    flags: list[str] = []
    for option in options:
        name, kind = identifier(option["name"]), type_of(option)
        if option["required"]:
            words.append(f"{name}: {kind}")
        else:
            where = flags if option["name"].startswith("-") else words
            where.append(f"{name}: bool = False" if kind == "bool" else f"{name}: {kind} | None = None")
    signature = ", ".join([*words, "*", *flags, "threads: int | None = None"])
    result = "Scene" if command["scene"] == "creates" else "Report"
    lines = [
        f"{identifier(each['name'])}: {each['help']}" + f" ({each['takes']})" * bool(each["takes"]) for each in options
    ]
    text = f"\n\ndef {identifier(command['name'])}({signature}) -> {result}:\n"
    text += docstring("\n".join([command["help"] + ".", "", *lines]), 4)
    if is_stub:
        return text
    given = "".join(
        f"        (Flag({each['name']!r}, {each['takes']!r}, "
        f"{each['repeats']}, {each['required']}), {identifier(each['name'])}),\n"
        for each in options
    )
    runner = "create" if command["scene"] == "creates" else "run"
    scene = "None" if command["scene"] == "none" else "scene"
    return text + f"    return _running.{runner}({command['name']!r}, {scene}, threads, [\n{given}    ])\n"


def commands_module(tables: Row, is_stub: bool) -> str:
    names = [identifier(command["name"]) for command in tables["commands"]]
    text = '"""Every command of `tilth`, as a function. The scene may be open, or a file that is then saved."""\n'
    text += HEADER + "from collections.abc import Sequence\nfrom typing import TYPE_CHECKING\n"
    text += "from ._arguments import Assignments, File, PathName, Value\nfrom ._report import Report\n"
    text += "" if is_stub else "from . import _running\nfrom ._arguments import Flag\n"
    text += "if TYPE_CHECKING:\n    from ._running import Subject\n    from ._scene import Scene\n"
    text += f"__all__ = {names!r}\nVERSION = {tables['version']!r}\n"
    text += "".join(function_for(command, is_stub) for command in tables["commands"])
    text += '\n\nclass SceneCommands:\n    """The same commands, as methods."""\n'
    for name, command in zip(names, tables["commands"], strict=True):
        if command["scene"] in ("changes", "reads"):
            method = function_for(command, True).replace("scene: Subject", "self")
            text += (
                "".join(f"    {line}\n" if line else "\n" for line in method.splitlines()[1:])
                if is_stub
                else f"    {name} = {name}\n"
            )
    return text


def help_for(key: Row) -> str:
    facts = [f"{key['label']}, in {key['unit']}." if key["unit"] else f"{key['label']}.", key["help"]]
    if "limits" in key:
        facts.append("From {:g} to {:g}.".format(*key["limits"]))
    return " ".join([*facts, f"By default {key['default']!r}."])


def class_for(kind: Row, is_stub: bool) -> str:
    text = f"\n\nclass {kind['name'].title().replace('-', '')}(Node, kind={kind['name']!r}):\n"
    text += docstring(kind["help"], 4)
    for key in kind["keys"]:
        held = f"Literal{key['choices']!r}" if "choices" in key else KEY_TYPES.get(key["type"], "str")
        text += f"    {identifier(key['key'])}: Key[{held}]"
        text += "\n" + docstring(help_for(key), 4) if is_stub else f" = Key({key['key']!r}, {help_for(key)!r})\n"
    return text


def kinds_module(tables: Row, is_stub: bool) -> str:
    text = '"""Every kind of node, with its keys."""\n' + HEADER
    text += "from typing import Literal\nfrom ._node import Key, Node, Vector\n"
    return text + "".join(class_for(kind, is_stub) for kind in tables["kinds"])


def main(tables_file: str, package: str) -> None:
    tables = json.loads(Path(tables_file).read_bytes())
    for name, module in ("commands", commands_module), ("kinds", kinds_module):
        for extension in "pyi", "py":
            Path(package, f"{name}.{extension}").write_text(module(tables, extension == "pyi"), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
