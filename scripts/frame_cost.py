"""Models what the frames of a command cost a Steam Deck's GPU, with no GPU.

    python3 scripts/frame_cost.py COMMAND... > cost.json

The command runs on frame-cost.c. A shader costs its instructions, as Mesa compiles them for that chip, times its
invocations. Both sides of each branch count, and a loop counts as often as TRIPS says. Lavapipe counts every
4 x 4 block of pixels that a triangle touches, hidden or not, so a real chip shades fewer.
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
from typing import Iterable

LANE_INSTRUCTIONS_PER_MS = 820e6
# The stages, as Vulkan numbers them, in the order of a run's counts.
STAGES = {1: "vertex", 16: "pixel", 32: "compute"}
# The pixel shader that ends each frame of the viewer.
LAST_OF_FRAME = "blit_fragment"

# How often each shader goes round its loops, from the outermost inwards. Each is the most that its code allows,
# unless a comment says otherwise.
# The octaves of the continent, shoreline, bays, three landforms, two kinds of gully, and roughness.
GROUND: list[float] = [3, 7, 3, 2, 2, 2, 3, 4, 6]
# Then of the eroded grain, an estimate of the reaches near a sample, and moisture, patches, glades, mottle and the climate.
WATER_AND_COVER: list[float] = [4, 3, 3, 4, 4, 4, 4]
TRIPS: dict[tuple[str, int], list[float]] = {
    ("generate", 16): GROUND + WATER_AND_COVER,
    ("find_places", 2): [16, 25],
    ("list_points", 2): [128, 16],
    ("survey", 1): [289],
    ("light", 1): [16],
    ("trace_horizon", 2): [56, 10],
    # The columns and bins that are tried before one is open, and the bins of a crown, are estimates.
    ("list_chunks", 5): [20, 20, 2, 10, 5],
    ("add_crowns", 1): [40],
    ("resolve_crowns", 1): [14],
    ("place_objects", 5): [25, 1, 10, 4, 10],
    ("place_undergrowth", 1): [10],
    ("place_tufts", 1): [10],
    ("list_meshlets", 3): [30, 4, 10],
    ("reflect_fragment", 2): [19, 5],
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
        """What one invocation runs. A loop that TRIPS lacks counts once."""
        weighed = list(zip(self.loops(), TRIPS.get((self.entry, len(self.loops())), [])))
        return sum(prod(trips for loop, trips in weighed if index in loop) for index in range(self.statistics["Instructions"]))

    def summary(self) -> dict[str, object]:
        return {
            "entry": self.entry,
            "stage": self.stage,
            "instructions": round(self.instructions),
            "registers": self.statistics["VGPRs"],
            "scratch": self.statistics["Scratch size"],
            "unweighed_loops": bool(self.loops()) and (self.entry, len(self.loops())) not in TRIPS,
        }


@dataclass
class Frame:
    """The milliseconds of each entry point, and how many more there are in all if pixels are counted in lavapipe's blocks."""

    costs: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    more_in_blocks: float = 0


def read_log(lines: Iterable[str]) -> tuple[list[Shader], list[Frame]]:
    shaders: list[Shader] = []
    pipelines: dict[str, dict[str, Shader]] = {}
    frames = [Frame()]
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
        elif kind in ("run", "quads"):
            pipeline, *counts = rest.split()
            invocations, frame = dict(zip(STAGES.values(), map(int, counts))), frames[-1]
            for stage, shader in pipelines[pipeline].items():
                cost = invocations[stage] * shader.instructions / LANE_INSTRUCTIONS_PER_MS
                if stage == "pixel" and kind == "quads":
                    frame.costs[shader.entry] += cost / 4
                    frame.more_in_blocks -= cost / 4
                elif stage == "pixel":
                    frame.more_in_blocks += cost
                elif kind == "run":
                    frame.costs[shader.entry] += cost
            if kind == "run" and LAST_OF_FRAME in frame.costs:
                frames.append(Frame())
    return shaders, frames[:-1]


def run(command: list[str]) -> tuple[list[Shader], list[Frame]]:
    with tempfile.TemporaryDirectory() as folder:
        library, manifest, log = (Path(folder, name) for name in ["driver.so", "driver.json", "log"])
        source = Path(__file__).with_name("frame-cost.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source, "-o", library, "-ldl"], check=True)
        driver = {"library_path": str(library), "api_version": "1.3.0"}
        manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
        settings = {"VK_ICD_FILENAMES": str(manifest), "WGPU_BACKEND": "vulkan", "FRAME_COST_LOG": str(log)}
        chip = {"RADV_FORCE_FAMILY": "vangogh", "RADV_DEBUG": "nocache"}
        subprocess.run(command, env=os.environ | settings | chip, stdout=sys.stderr, check=True)
        with log.open() as lines:
            return read_log(lines)


if __name__ == "__main__":
    all_shaders, all_frames = run(sys.argv[1:])
    json.dump({"shaders": [shader.summary() for shader in all_shaders], "frames": all_frames}, sys.stdout)
