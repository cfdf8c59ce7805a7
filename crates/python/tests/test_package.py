"""Arrays, lazy grids, pickles, threads, forks and errors."""

import copy
import json
import math
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
from datetime import date, datetime, timezone
from pathlib import Path

import isoterra
import numpy as np
import pytest
from isoterra import InputError, World

world = World()


def test_arrays_of_places_broadcast_and_equal_single_places():
    xs, ys, ground = np.linspace(1900, 2000, 4, dtype=np.float32), [[-4400], [-4300], [8000]], world.ground(2)
    for query in [world.height, world.normal, ground.height, ground.normal, ground.water_depth]:
        assert np.array_equal(query(xs[::-1], ys), [[query(x, y) for x in xs[::-1]] for [y] in ys])
    for query in [world.sample, world.cover, world.slope]:
        assert np.array_equal(np.array(query(xs, ys))[:, 2, 1], query(xs[1], 8000), equal_nan=True)
    assert type(world.height(1, 2)) is float and world.height([], []).shape == (0,)
    assert isoterra.BIOMES[world.sample(8000, 8000).biome] == "ocean"
    hits = ground.raycast_many([0, 0, 3000], [[0, 0, -600], [1, 1, 3000]])
    assert tuple(hits[0]) == ground.raycast([0, 0, 3000], [0, 0, -600]) and np.isnan(hits[1]).all()
    assert ground.line_of_sight([0, 0, 3000], [[0, 0, -600], [1, 1, 3000]]).tolist() == [False, True]
    assert ground.line_of_sight([0, 0, 3000], [1, 1, 3000]) is True


def test_an_empty_list_has_its_fields():
    at_sea = (8000, 8000, 1, 1)
    assert world.scatter(500, 1, at_sea)["biome"].shape == isoterra.solid_radius(world.objects(at_sea)).shape == (0,)
    assert world.ecosystem().parcel(8000, 8000) is None


def test_drain_takes_any_array_of_whole_numbers():
    heights = np.array([[9, 9, 9, 9], [9, 2, 5, 4], [9, 9, 9, 9]]) + isoterra.SEA_LEVEL_U16
    for given in [heights, heights.tolist(), np.asfortranarray(heights), heights.astype(">u2")]:
        directions, flow, level = isoterra.drain(given, rain=np.full((3, 4), 10))
        assert (directions[1].tolist(), flow[1, 3], level[1, 1]) == ([8, 0, 0, 8], 30, heights[1, 2])
    with pytest.raises(TypeError, match="whole numbers"):
        isoterra.drain(heights / 2)


def test_an_ecosystem_pickles_and_a_copy_goes_on_by_itself():
    first = world.ecosystem()
    first.advance(5)
    second, third = copy.copy(first), pickle.loads(pickle.dumps(first))
    first.advance()
    assert (first.tick, second.tick) == (6, 5) and third.digest() == second.digest() != first.digest()


@pytest.mark.parametrize("layer", ["height", "map", "biome", "samples"])
def test_a_lazy_grid_slices_like_its_array(layer):
    grid, whole = (make(layer, size=(37, 29), region=(1000, -5000, 3000, 2000)) for make in (world.grid, world.fill))
    assert (grid.shape, grid.dtype, whole.shape[:2]) == (whole.shape, whole.dtype, (29, 37))
    keys = np.s_[3, -1, 2:9, ..., ::-1, 5:5, [4, 1, 4], np.arange(29) % 2 == 0]
    channels = np.s_[1, :, [1, 0]] if whole.ndim == 3 else np.s_[1, [1, 0]]
    pairs = [np.s_[rows, columns] for rows in keys[:3] for columns in np.s_[7, 30:99, ::-5]]
    for key in [*keys, *pairs, np.s_[..., 1], channels]:
        assert np.array_equal(grid[key], whole[key]), key
    for key in [29, (0, 0, 0, 0), ([1, 2], [3, 4]), None, np.ones((29, 37), bool)]:
        with pytest.raises(IndexError):
            grid[key]


def test_the_largest_grid_costs_only_what_is_sliced():
    grid = world.grid("height", 131073)
    assert grid[65536, 1000] == round(world.height(grid.x[1000], grid.y[65536]) * 16) + isoterra.SEA_LEVEL_U16
    assert np.array_equal(grid[::32768, ::32768], world.fill("height", 5))


def test_worlds_grids_grounds_and_walkers_pickle(tmp_path):
    edited = world.with_edits([{"kind": "flatten", "at": np.array([0, 0]), "radius": np.float32(80), "height": 30}])
    walker = edited.walker((1, 2))
    walker.step(90.4, 100)
    again, grid, ground, replayed = pickle.loads(pickle.dumps([edited, edited.grid("height", (9, 5)), edited.ground(2), walker]))
    assert again == edited != world and len({again, edited, world}) == 2
    assert (grid.shape, grid[2, 4], ground.height(1, 1), replayed.feet) == ((5, 9), 8192 + 30 * 16, 30, walker.feet)
    (tmp_path / "a.json").write_text(edited.to_file())
    assert World.from_file(tmp_path / "a.json") == edited


def test_a_pickle_of_the_last_release_opens():
    text = world.to_file().replace("\n", "")
    assert pickle.loads(f"cisoterra._world\n_unpickle\n(cisoterra\nWorld\nV{text}\ntR.".encode()) == world


class Island(World):
    title = None


def test_a_subclass_stays_itself():
    island = Island.daily("2026-10-02").with_edits([])
    island.title = "home"
    again = pickle.loads(pickle.dumps(island))
    assert (type(again), again.title, again) == (Island, "home", island)


def test_the_sea_floor_is_below_zero_in_metres():
    assert -0.0625 < world.metres(world.fill("height", 3))[0, 0] - world.height(-8192, -8192) < 0.0625


@pytest.mark.parametrize("x", ["12", None, np.datetime64("2020-01-01")])
def test_only_numbers_are_metres(x):
    with pytest.raises(TypeError, match="metres are numbers"):
        world.height(x, 0)


def test_other_threads_run_during_a_fill():
    # With so long an interval, the main thread gets a turn only if the fill gives it one.
    grid, filled, interval = world.grid("height", 2049), [], sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        values = np.zeros(2 * 2049**2, np.uint8)
        thread = threading.Thread(target=lambda: filled.append(grid._native.fill("height", (0, 0, 2049, 2049), values)))
        thread.start()
        assert not filled
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    assert values.any()


def test_a_forked_process_can_fill():
    expected = world.fill("height", 600)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(world.fill, ("height", 600)).get(timeout=120), expected)


def test_input_as_people_type_it():
    assert World(" 7 ", preset=" Alpine ", land=np.int64(40)) == World(np.uint32(7), "alpine", land="40")
    assert World.daily(date(2026, 10, 2)) == World.daily("2026/10/2") and "read as text" in World("1,234").note
    assert isoterra.day_at(datetime(2026, 10, 1, 16, tzinfo=timezone.utc), "asia/seoul") == date(2026, 10, 2)
    assert world.fill(" Height ", np.int16(3)).shape == (3, 3)


@pytest.mark.parametrize("call, words", [
    (lambda: World(7, preset="moon"), "unknown preset"),
    (lambda: World(7, hight=3), "hight"),
    (lambda: World(2**32), "4294967295"),
    (lambda: World.from_file("village.json"), "pathlib"),
    (lambda: world.with_edits([{"kind": "raise", "at": [math.nan, 0], "radius": 9, "by": 1}]), "finite"),
    (lambda: world.height([0, math.nan], 0), "NaN .* index 1"),
    (lambda: world.height(np.ma.array([1, 2], mask=[0, 1]), 0), "masked"),
    (lambda: world.with_edits('[{"kind": "raise"}]'), "list of dicts"),
    (lambda: world.ground(1).route((0, 0), 5), "a place is"),
    (lambda: world.ground(1).passability((0, 0, 9, 9), mover=isoterra.Mover(slope=9)), "the slope"),
    (lambda: world.ground(1).passability((0, 0, 9, 9)).sites(count=1, radius=5, near="lake"), "coast"),
    (lambda: world.sample([0, math.inf], 0), "out of range"),
    (lambda: world.fill("height", 10**30), "131,073"),
    (lambda: world.fill("height", -1), "131,073"),
    (lambda: world.fill("height", (2, 3, 4)), "width, height"),
    (lambda: world.fill("relief", 9), "unknown layer"),
    (lambda: world.fill("height", 9, (0, 0, 1)), "a region is"),
    (lambda: World(7, "endless").objects((-1e6, -1e6, 2e6, 2e6)), "in parts"),
    (lambda: world.scatter(0.01, 1), "spacing"),
    (lambda: world.scatter(1, 1), "in parts"),
    (lambda: world.mesh(5000), "4097"),
    (lambda: World(world.with_edits([{"kind": "raise", "at": [0, 0], "radius": 9, "by": 1}]).code), "edit"),
    (lambda: World(7, "endless").ecosystem(), "endless"),
    (lambda: world.ecosystem().tend("sing", 0, 0), "unknown action"),
    (lambda: world.ecosystem().advance(-1), "ticks"),
    (lambda: isoterra.Ecosystem.from_bytes(b"save"), "save"),
    (lambda: isoterra.read_walk_log(b"walk"), "damaged"),
    (lambda: isoterra.drain([1, 2]), "rows of cells"),
    (lambda: isoterra.drain([[-1, 70000]]), "-1 to 70,000"),
    (lambda: isoterra.drain([[1, 2]], rain=[[1], [2]]), "shape"),
    (lambda: isoterra.drain(np.zeros((1, 5000), int)), "4,?097"),
    (lambda: world.ground(math.nan), "spacing"),
    (lambda: world.ground(1).raycast([0, 0], [1, 1]), "a point is"),
    (lambda: world.ground(2).walker((0, 0)), "ground for walkers"),
    (lambda: world.walker().step(math.nan, 5), "heading"),
    (lambda: world.walker().step(0, -1), "pace"),
    (lambda: world.replay(b"walk"), "damaged"),
    (lambda: isoterra.day_at(datetime(2026, 1, 1)), "tzinfo"),
    (lambda: isoterra.day_at(math.nan), "not a time"),
    (lambda: isoterra.day_at(1e300), "years"),
    (lambda: isoterra.hash2(2**32, 0, 0), "4,294,967,295"),
])
def test_bad_input_gets_a_clear_error(call, words):
    with pytest.raises(InputError, match=words) as caught:
        call()
    assert type(pickle.loads(pickle.dumps(caught.value))) is InputError


def test_more_than_memory_holds_is_a_memory_error():
    limited = "import isoterra, resource; resource.setrlimit(resource.RLIMIT_AS, (2**36, 2**36)); "
    run = subprocess.run([sys.executable, "-c", limited + "isoterra.World().fill('samples', 131073)"], capture_output=True)
    assert run.returncode == 1 and b"MemoryError" in run.stderr


def test_dear_edits_are_refused_until_the_limit_is_raised():
    hills = [{"kind": "raise", "at": [0, 0], "radius": 16384, "by": 1}] * 501
    with pytest.raises(InputError, match="cost is at least 501"):
        world.with_edits(hills)
    isoterra.set_cost_limit(501)
    assert world.with_edits(hills).cost == 501
    isoterra.set_cost_limit(500)


def test_the_program_s_isoworld_has_its_bits_and_pickles_with_its_image():
    path = Path(os.environ["ISOTERRA_VECTORS"]).parent / "release/valley-2.isoworld"
    info = json.loads(subprocess.check_output([os.environ["ISOTERRA"], "info", "--world", path, "--json", "--backend", "cpu"]))
    valley = pickle.loads(pickle.dumps(World.from_file(path)))
    assert (valley.id, valley.digest()) == (info["id"], info["digest"])
    with pytest.raises(InputError, match="isoworld"):
        valley.to_file()


def test_an_image_is_any_rows_of_numbers():
    heights = np.arange(6).reshape(2, 3)
    alike = [heights, heights.tolist(), np.asfortranarray(heights, dtype=">f8")]
    worlds = [World(1, recipe="heightmap", set={"size": 100}, images={"ground": ground}) for ground in alike]
    assert len({each.id for each in worlds}) == 1 and worlds[0].height(50, -25) == 2
    for images, message in [({"ground": "a.tif"}, "rows of numbers"), ({"grund": heights}, "did you mean"), (None, "not given")]:
        with pytest.raises(InputError, match=message):
            World(1, recipe="heightmap", images=images)
    with pytest.raises(InputError, match="divide bytes by 255"):
        World(1, recipe="sketch", images={"drawing": heights})
    with pytest.raises(InputError, match="gives its own"):
        World(1, recipe="heightmap", set={"high": 5}, images={"ground": heights})
