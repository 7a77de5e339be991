import inspect
import keyword
import os
import pickle
import signal
import threading
from pathlib import Path

import numpy as np
import pytest
from conftest import SOURCE, command_line

import tilth


def test_a_script_saves_the_bytes_that_the_commands_do():
    scene = tilth.new(preset="island", size=(129, 65), cell=8)
    scene["noise"].seed = 12
    scene.brush("raise", at=[(0, 0), (-80.5, 40)], radius=40)
    scene.brush("lower", at=(-10, -10))
    scene.add_node(tilth.kinds.Entity, "-a 'b' é", position=np.array([1, 2.5, -3]), shape="box")
    Path("ours").mkdir()
    scene.save("ours/a.xml")
    command_line("new", "a.xml", "--preset", "island", "--size", "129x65", "--cell", 8, "--set", "noise.seed=12")
    command_line("brush", "a.xml", "raise", "--at", "0,0", "--at=-80.5,40", "--radius", 40)
    command_line("brush", "a.xml", "lower", "--at=-10,-10")
    command_line("add", "a.xml", "entity", "--name=-a 'b' é", "--set", "position=1,2.5,-3", "--set", "shape=box")
    assert Path("ours/a.xml").read_bytes() == Path("a.xml").read_bytes()
    assert {**tilth.open("a.xml").info(), "warnings": []} == command_line("info", "a.xml")


def test_a_command_on_a_file_saves_it():
    tilth.new("a.xml", size=33)
    tilth.set("a.xml", {"noise.seed": 5})
    assert tilth.open("a.xml")["noise"].seed == 5
    with pytest.raises(tilth.TilthError, match="--force"):
        tilth.new("a.xml")


def test_every_command_and_key_is_there_with_its_help():
    tables = command_line("describe", "tables")

    def spelt(name):
        word = name.lstrip("-").lower().replace("-", "_")
        return word + "_" if keyword.iskeyword(word) else word

    for command in tables["commands"]:
        function = getattr(tilth, spelt(command["name"]))
        assert (command["scene"] in ("reads", "changes")) == hasattr(tilth.Scene, spelt(command["name"]))
        for option in command["options"]:
            assert spelt(option["name"]) in inspect.signature(function).parameters
            assert option["help"] in function.__doc__
    for kind in tables["kinds"]:
        own = getattr(tilth.kinds, kind["name"].title().replace("-", ""))
        for key in kind["keys"]:
            assert not hasattr(tilth.Node, spelt(key["key"]))
            assert key["help"] in getattr(own, spelt(key["key"])).__doc__


@pytest.mark.filterwarnings("ignore::tilth.TilthWarning")
@pytest.mark.parametrize("file", ["projects/farm.xml", "projects/flight.xml", "tests/frozen/version2/scene.xml"])
def test_each_value_that_is_read_can_be_written(file):
    scene = tilth.open(SOURCE / file)
    for node in {node.kind_name: node for node in scene.nodes()}.values():
        before = node.values()
        node.set(**{key: value for key, value in before.items() if key not in ("data", "alpha", "samples")})
        assert node.values() == before


def test_nodes_follow_renames_and_know_when_they_are_gone():
    scene = tilth.new(size=33)
    noise = scene["noise"]
    noise.name = "hills"
    assert (noise.path, noise.parent, "noise" in scene) == ("/terrain/hills", scene["terrain"], False)
    assert noise in scene["terrain"].children
    copy = scene.copy()
    scene.remove(noise)
    assert "hills" in copy
    with pytest.raises(tilth.TilthError, match="removed"):
        noise.seed = 3
    with pytest.raises(tilth.TilthError, match="another scene"):
        scene.add_node("mask", parent=copy["hills"])
    motion = scene.add_node("law", "motion", integrator="euler")
    assert (motion.integrator, motion.enabled) == ("euler", True)


def test_errors_and_warnings_are_the_command_lines():
    scene = tilth.new("a.xml", size=33)
    for key, value in ("octaves", 99), ("sede", 1), ("seed", 1.5), ("scale", float("nan")):
        with pytest.raises(tilth.TilthError) as error:
            setattr(scene["noise"], key, value)
        assert str(error.value) == command_line("set", "a.xml", f"noise.{key}={value}")["error"]
    with pytest.warns(tilth.TilthWarning) as caught:
        scene["noise"].set(strength=0, seed=4)
    expected = command_line("set", "a.xml", "noise.strength=0", "noise.seed=4")["warnings"]
    assert [str(each.message) for each in caught] == expected
    assert caught[0].filename == __file__
    with pytest.raises(tilth.TilthError, match="changed by another program"):
        scene.save("a.xml")
    with pytest.raises(tilth.TilthError, match="--seconds is required"):
        scene.simulate()
    with pytest.raises(tilth.TilthError, match="NAME is required"):
        scene.remove(None)
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(scene)


def test_a_files_name_need_not_be_utf8():
    name = os.fsdecode(b"caf\xe9 \xc3\xa9.xml")
    tilth.new(size=33).save(name)
    assert list(map(bytes, Path().iterdir())) == [b"caf\xe9 \xc3\xa9.xml"]


def test_a_notebook_gets_the_picture_that_render_draws():
    scene = tilth.new("a.xml", size=65)
    command_line("render", "a.xml", "a.png", "--size", "800x450")
    assert scene._repr_png_() == Path("a.png").read_bytes()


def test_stepping_ends_where_simulate_does():
    file = SOURCE / "projects/physics/crates.xml"
    run = tilth.open(file).start_physics(step=1 / 256)
    first = run.positions
    for _ in range(8):
        run.step(32)
    expected = command_line("simulate", file, "--seconds", 1, "--step", 1 / 256)["bodies"]
    assert (run.time, list(run.names)) == (1, list(expected))
    for key in "position", "velocity", "orientation", "spin":
        array = run.velocities if key == "velocity" else getattr(run, key + "s")
        assert array.tolist() == [body[key] for body in expected.values()]
    assert not np.array_equal(first, run.positions)
    assert list(run.report().table("bodies").index) == list(expected)


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    scene = tilth.open(SOURCE / "projects/physics/uniform-motion.xml")
    run = scene.start_physics()
    # It would take days, and only another Python thread can end it.
    threading.Timer(0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        run.step(10**13)
    stopped_at = run.time
    run.advance(0.01)
    assert run.time == pytest.approx(stopped_at + 0.01, abs=1e-6)
