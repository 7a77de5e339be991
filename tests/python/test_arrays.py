import gc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import SOURCE, command_line

import tilth


@pytest.mark.filterwarnings("ignore::tilth.TilthWarning")
@pytest.mark.parametrize("name", ["height", "slope", "flow", "wetness", "wear"])
@pytest.mark.parametrize("size", [(97, 65), (49, 33)])
def test_a_map_is_what_export_writes(name, size):
    scene = tilth.new("a.xml", preset="island", size=(97, 65), cell=12)
    command_line("export", "a.xml", "a.r32", "--map", name, "--size", "{}x{}".format(*size))
    assert np.array_equal(scene.map(name, size), np.fromfile("a.r32", "<f4").reshape(size[::-1]))


def test_a_keyed_scene_is_read_at_its_start_like_the_commands_do():
    scene = tilth.new(size=33)
    scene.add_node("track", parent="noise", key="height", keys="0=500 2=1")
    scene.save("a.xml")
    command_line("export", "a.xml", "a.r32")
    scene.export("b.r32")
    assert scene.heights().tobytes() == Path("a.r32").read_bytes() == Path("b.r32").read_bytes()


def test_arrays_are_shared_read_only_and_outlive_edits_and_their_scene():
    scene = tilth.new(size=300)
    heights, flow = scene.heights(), scene.map("flow")
    assert np.shares_memory(heights, scene.heights())
    assert np.shares_memory(flow, scene.map("flow"))
    assert (heights.dtype, heights.flags.writeable) == (np.float32, False)
    assert scene.map("colour").shape == (300, 300, 4)
    before = heights.copy()
    scene["noise"].seed = 9
    assert not np.array_equal(before, scene.heights())
    del scene
    gc.collect()
    assert np.array_equal(before, heights)


def test_an_array_comes_back_as_it_went_in_even_after_saving():
    heights = np.random.default_rng(1).normal(size=(70, 40)).astype("f4").T[::-1]
    heights[3, 5] = np.nan
    tilth.from_heights(np.ma.masked_invalid(heights), cell=0.3).save("a.xml")
    assert np.array_equal(tilth.open("a.xml").heights(), heights, equal_nan=True)


def test_the_first_row_is_north_and_an_array_of_any_size_spans_the_terrain():
    scene = tilth.new(preset="empty", size=(41, 21), cell=10)
    with pytest.warns(tilth.TilthWarning):
        scene.add_layer([[100, 140], [0, 40]])
    rows, columns = np.mgrid[0:21, 0:41]
    assert np.allclose(scene.heights(), 100 - 5 * rows + columns, atol=1e-4)
    assert scene.profile(from_=(0, -100), to=(0, 100)).climb_m == pytest.approx(100)


def test_a_mask_weighs_its_layer():
    scene = tilth.from_heights(np.full((150, 200), 10))
    shares = np.random.default_rng(2).random((150, 200))
    mask = scene.add_mask(shares, "elevation", name="mine")
    assert np.allclose(scene.heights(), 10 * shares, atol=1e-4)
    assert np.allclose(scene.map(f"mask:{mask.name}"), shares, atol=1e-5)


@pytest.mark.parametrize(
    "array, cause",
    [([[0, 1], [2, 0]], r"2 at \[1, 0\]"), ([[0, np.nan]] * 2, "nan at"), ([0, 1], "shape"), ([[0, 1]], "at least 2")],
)
def test_a_bad_array_is_refused_and_changes_nothing(array, cause):
    scene = tilth.new(size=33)
    count = len(scene.nodes())
    with pytest.raises(tilth.TilthError, match=cause):
        scene.add_mask(array, "noise")
    assert len(scene.nodes()) == count


def test_trying_erosion_does_not_paint_the_layers_beneath_again():
    scene = tilth.new(size=65, cell=16)
    for _ in range(10):
        scene.add_node("perlin")
    erosion = scene.add_node(tilth.kinds.Erosion)
    seen = {scene.heights().tobytes()}
    painted = scene._handle.ask("layers painted")
    for seed in range(2, 7):
        erosion.seed = seed
        seen.add(scene.heights().tobytes())
    assert len(seen) == 6
    assert scene._handle.ask("layers painted") - painted == 5 * 2  # The erosion, and the terrain's limits.


def test_threads_may_share_a_scene_or_its_copies():
    scene = tilth.open(SOURCE / "projects/farm.xml")

    def heights_for(seed):
        own = scene.copy()
        own.add_node("perlin", seed=seed)
        return own.heights().tobytes()

    assert list(ThreadPoolExecutor(4).map(heights_for, range(12))) == list(map(heights_for, range(12)))
