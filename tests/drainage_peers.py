"""Holds our drainage to RichDEM and pyflwdir, and times it beside fastscapelib.

`scripts/release-check drainage` runs it in an empty folder, with the paths of the program and of examples/drain.rs.
"""

import json
import statistics
import subprocess
import sys
import time

import fastscapelib
import numpy as np
import pyflwdir
import richdem
from PIL import Image

SEA_LEVEL = 8192
OUTLET = 8
SIDE = 1025


def run(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def plane(name: str, kind: str) -> np.ndarray:
    return np.fromfile(name, kind).reshape(SIDE, SIDE)


def check(program: str, drain: str, seed: int, preset: str) -> None:
    run(program, "export", "-o", "ground.r16", "--size", SIDE, "--seed", seed, "--preset", preset, "--backend", "cpu")
    run(drain, "ground.r16")
    heights, directions = plane("ground.r16", "<u2"), plane("ground.directions", "u1")
    land, level = heights >= SEA_LEVEL, plane("ground.level", "<u2")
    filled = np.asarray(richdem.FillDepressions(richdem.rdarray(heights.astype("f8"), no_data=-1)))
    assert np.array_equal(filled[land], level[land]), "the level is not RichDEM's fill"

    codes = np.where(directions == OUTLET, 0, 1 << (directions & 7)).astype("u1")
    flow = pyflwdir.from_array(codes, ftype="d8").upstream_area()
    assert np.array_equal(flow, plane("ground.flow", "<u4")), "the flow is not pyflwdir's"
    flooded = np.count_nonzero(level[land] > heights[land])
    assert flooded > 1000, "the check needs depressions"
    print(f"{preset} {seed}: {land.sum()} land cells equal RichDEM's ({flooded} flooded), and all flows pyflwdir's")


def peer_seconds(heights: np.ndarray, outlets: np.ndarray, skips_the_sea: bool) -> float:
    """fastscapelib's median time to route and accumulate, without that of building its graph."""
    grid = fastscapelib.RasterGrid([SIDE, SIDE], [16.0, 16.0], fastscapelib.NodeStatus.FIXED_VALUE)
    graph = fastscapelib.FlowGraph(grid, [fastscapelib.SingleFlowRouter(), fastscapelib.MSTSinkResolver()])
    # It can be told to leave out the outlets that no other cell touches, which is most of the grid.
    around = np.lib.stride_tricks.sliding_window_view(np.pad(outlets, 1, constant_values=True), (3, 3))
    skipped = around.all(axis=(2, 3)) & skips_the_sea
    graph.base_levels = np.flatnonzero(outlets & ~skipped).tolist()
    graph.mask = skipped
    times = []
    for _ in range(9):
        start = time.perf_counter()
        graph.update_routes(heights)
        graph.accumulate(1.0)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def race(program: str, seed: int) -> None:
    """Times both on the heights of the last check, at full precision."""
    run(program, "export", "-o", "ground.tif", "--size", SIDE, "--seed", seed, "--backend", "cpu")
    heights, outlets = np.asarray(Image.open("ground.tif"), "f8"), plane("ground.directions", "u1") == OUTLET
    whole, masked = (peer_seconds(heights, outlets, skips_the_sea) for skips_the_sea in (False, True))
    report = json.loads(run(program, "bench", "--workload", "flow", "--seed", seed, "--backend", "cpu", "--json"))
    own = SIDE * SIDE / report["results"][0]["samples_per_second"]
    print(
        f"    {1000 * own:.1f} ms; fastscapelib {1000 * whole:.0f} ms ({whole / own:.1f} times as long),"
        f" or {1000 * masked:.0f} ms with the sea masked ({masked / own:.1f} times)"
    )


if __name__ == "__main__":
    program, drain = sys.argv[1:]
    for seed in (7, 42, 1234):
        check(program, drain, seed, "island")
        race(program, seed)
    for preset in ("classic", "archipelago", "alpine", "endless", "wild"):
        check(program, drain, 1234, preset)
