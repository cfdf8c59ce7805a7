"""Models what the benchmark's flight costs a Steam Deck's GPU, with no GPU, and checks the budgets.

    python3 scripts/frame_cost.py PROGRAM [RELEASED_PROGRAM]

Each program flies on frame-cost.c. A shader costs its instructions, as Mesa compiles them for that chip, times its
invocations. Both sides of each branch count, and a loop counts as often as TRIPS says. A pixel shader is invoked for
every 2 x 2 quad that a triangle touches, hidden or not, so a real chip shades fewer.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from pathlib import Path
from statistics import median
from typing import Iterable, Optional

LANE_INSTRUCTIONS_PER_MS = 820e6
# The stages, as Vulkan numbers them, in the order of a run's counts.
STAGES = {1: "vertex", 16: "pixel", 32: "compute"}
FRAMES = 600
# What is drawn in colour is counted in one of so many frames. Those between get the dearer of their two neighbours'.
EVERY = 20
MOST_MS, MOST_OF_RELEASE, MOST_REGISTERS = 8, 0.5, 64

# The octaves of the continent, shoreline, bays, three landforms, two kinds of gully, and roughness.
GROUND: list[float] = [3, 7, 3, 2, 2, 2, 3, 4, 6]
# Then of the eroded grain, an estimate of the reaches near a sample, and moisture, patches, glades, mottle and the climate.
WATER_AND_COVER: list[float] = [4, 3, 3, 4, 4, 4, 4]
# By entry point and count of loops, how often each loop runs: the most that its code allows, unless a comment says otherwise.
# A loop that is not here counts once, which flatters the release.
TRIPS: dict[tuple[str, int], list[float]] = {
    ("generate", 16): GROUND + WATER_AND_COVER,
    ("find_places", 2): [16, 25],
    ("list_points", 2): [128, 16],
    ("survey", 1): [289],
    ("light", 1): [16],
    ("trace_horizon", 2): [56, 10],
    # The columns and bins that are tried before one is open, and the bins of a crown, are estimates.
    ("find_chunks", 5): [20, 20, 2, 10, 5],
    # The first loop clears the workgroup's memory. Most chunks have one part.
    ("compact_chunks", 5): [16, 111, 63, 111, 1],
    ("add_crowns", 1): [40],
    ("resolve_crowns", 1): [14],
    # Objects stand on the four finest levels of ground, and undergrowth on the finest.
    ("place_objects", 5): [25, 1, 4, 4, 10],
    ("list_casters", 1): [3],
    ("place_undergrowth", 1): [1],
    ("place_tufts", 1): [1],
    ("list_meshlets", 3): [30, 4, 10],
    ("mirror_vertex", 1): [128],
    ("reflect_fragment", 1): [16],
}


@dataclass
class Shader:
    entry: str
    stage: str
    statistics: dict[str, int] = field(default_factory=dict)
    assembly: list[str] = field(default_factory=list)

    def loops(self) -> list[range]:
        """The instructions of each loop, in the order in which they start."""
        labels: dict[str, int] = {}
        ends: dict[int, int] = {}
        count = 0
        for line in self.assembly:
            if label := re.match(r"(BB\d+):", line):
                labels[label[1]] = count
            elif re.match(r"\t[a-z]", line):
                count += 1
                branch = re.search(r"branch\w* (BB\d+)", line)
                if branch and branch[1] in labels:
                    ends[labels[branch[1]]] = count
        return [range(start, end) for start, end in sorted(ends.items())]

    @cached_property
    def instructions(self) -> float:
        """What one invocation runs."""
        weighed = list(zip(self.loops(), TRIPS.get((self.entry, len(self.loops())), [])))
        return sum(prod(trips for loop, trips in weighed if index in loop) for index in range(self.statistics["Instructions"]))

    def faults(self) -> list[str]:
        registers, loops = self.statistics["VGPRs"], len(self.loops())
        found = {
            f"needs {registers} registers": self.stage == "pixel" and registers > MOST_REGISTERS,
            "needs scratch memory": self.stage == "pixel" and self.statistics["Scratch size"] > 0,
            f"has {loops} loops, which TRIPS lacks": loops > 0 and (self.entry, loops) not in TRIPS,
        }
        return [f"{self.entry} {fault}" for fault, is_so in found.items() if is_so]


@dataclass
class Work:
    """The milliseconds of each entry point, and their sum if pixels are counted in lavapipe's own blocks of 4 x 4."""

    costs: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    in_blocks: float = 0

    def total(self) -> float:
        return sum(self.costs.values())

    def __add__(self, other: "Work") -> "Work":
        return Work({**self.costs, **other.costs}, self.in_blocks + other.in_blocks)


def read_log(lines: Iterable[str]) -> tuple[list[Shader], list[Work]]:
    """Every shader, and every frame."""
    shaders: list[Shader] = []
    pipelines: dict[str, dict[str, Shader]] = {}
    always, in_colour = [Work()], [Work()]
    for line in lines:
        kind, _, rest = line.rstrip("\n").partition(" ")
        if kind == "shader":
            pipeline, entry, stage = rest.split()
            shaders.append(Shader(entry, STAGES[int(stage)]))
            if shaders[-1].stage != "pixel":
                pipelines[pipeline] = {}
            pipelines[pipeline][shaders[-1].stage] = shaders[-1]
        elif kind == "statistic":
            value, _, name = rest.partition(" ")
            shaders[-1].statistics[name] = int(value)
        elif kind == "|":
            shaders[-1].assembly.append(rest)
        elif kind == "frame":
            always.append(Work())
            in_colour.append(Work())
        else:
            pipeline, *counts = rest.split()
            stages, invocations = pipelines[pipeline], dict(zip(STAGES.values(), map(int, counts)))
            is_in_colour = "pixel" in stages and stages["pixel"].entry != "caster_fragment"
            work = (in_colour if is_in_colour else always)[-1]
            for stage, shader in stages.items():
                cost = invocations[stage] * shader.instructions / LANE_INSTRUCTIONS_PER_MS
                work.in_blocks += cost if kind == "run" else 0
                if (kind == "quads") == (stage == "pixel"):
                    work.costs[shader.entry] += cost / 4 if stage == "pixel" else cost
    samples = in_colour[:-1:EVERY]

    def dearer_sample(frame: int) -> Work:
        return max(samples[frame // EVERY:][:2], key=Work.total)

    return shaders, [work + dearer_sample(frame) for frame, work in enumerate(always[:-1])]


def fly(program: str) -> tuple[list[Shader], Work]:
    """A program's shaders, and its dearest frame."""
    with tempfile.TemporaryDirectory() as folder:
        library, manifest, log = (Path(folder, name) for name in ["driver.so", "driver.json", "log"])
        source = Path(__file__).with_name("frame-cost.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source, "-o", library, "-ldl"], check=True)
        driver = {"library_path": str(library), "api_version": "1.3.0"}
        manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
        settings = {"VK_ICD_FILENAMES": str(manifest), "WGPU_BACKEND": "vulkan"}
        settings |= {"FRAME_COST_LOG": str(log), "FRAME_COST_EVERY": str(EVERY)}
        settings |= {"RADV_FORCE_FAMILY": "vangogh", "RADV_DEBUG": "nocache"}
        flight = ["bench", "--workload", "frames", "--preset", "wild", "--frames", str(FRAMES), "--json"]
        printed = subprocess.check_output([program, *flight], env=os.environ | settings)
        with log.open() as lines:
            shaders, frames = read_log(lines)
    # The frames before the flight's own warm it up.
    frames, result = frames[-FRAMES:], json.loads(printed)["results"][0]
    dearest = max(frames, key=Work.total)
    parts = ", ".join(f"{entry} {cost:.2f}" for entry, cost in sorted(dearest.costs.items(), key=lambda it: -it[1])[:8])
    print(f"{program}: {result['tiles_made']} tiles; frames take {median(map(Work.total, frames)):.1f} ms, and at most")
    print(f"    {dearest.total():.2f} ms ({parts}), or {max(frame.in_blocks for frame in frames):.1f} ms in lavapipe's blocks")
    return shaders, dearest


def main(program: str, released: Optional[str] = None) -> None:
    shaders, dearest = fly(program)
    for shader in (shader for shader in shaders if shader.stage == "pixel"):
        print(f"    {shader.entry:20}{shader.instructions:6.0f} instructions{shader.statistics['VGPRs']:4} registers")
    faults = [fault for shader in shaders for fault in shader.faults()]
    if dearest.total() > MOST_MS:
        faults.append(f"the dearest frame is over {MOST_MS} ms")
    if released and dearest.total() > MOST_OF_RELEASE * fly(released)[1].total():
        faults.append(f"the dearest frame is over {MOST_OF_RELEASE} of the release's")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
