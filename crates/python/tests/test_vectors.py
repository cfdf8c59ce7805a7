"""Answers each question of tests/bindings.tsv through the Python package."""

import copy
import json
import math
import os
from pathlib import Path

import isoterra
import numpy as np


def checksum(data):
    value = 0x811C9DC5
    for byte in bytes(data):
        value = (value ^ byte) * 16777619 % 2**32
    return value


def summary(rows):
    return [len(rows), checksum(np.array(rows, "<f8").tobytes())]


def walk(world, x, y, steps):
    walker = copy.copy(world.walker((x, y)))
    barriers = sum(walker.step(step // 100 * 67 - 200, 100 - step % 3) is not None for step in range(int(steps)))
    return [*walker.feet, walker.eye.z, barriers, checksum(walker.log()), *world.replay(walker.log()).feet]


def draws(seed, purpose):
    stream = isoterra.Stream(seed, int(purpose))
    return [stream.next_u32() for _ in range(3)]


def objects(world, *region):
    return summary([(id, isoterra.hash_text(kind), *rest) for id, kind, _, *rest in world.objects(region).tolist()])


def fill(world, layer, width, height, *region):
    return [checksum(world.fill(layer, size=(int(width), int(height)), region=[*map(float, region)] or None).tobytes())]


OF_TEXT = {
    "hash2": lambda _, *numbers: [isoterra.hash2(*map(int, numbers))],
    "hash_text": lambda _, text: [isoterra.hash_text(text)],
    "seed": lambda _, text: [isoterra.parse_seed(text)],
    "stream": lambda _, seed, purpose: draws(seed, purpose),
    "day": lambda _, seconds, zone: str(isoterra.day_at(int(seconds), zone)),
    "rollover": lambda _, seconds, zone: [isoterra.next_rollover(int(seconds), zone).timestamp()],
    "daily": lambda _, day: isoterra.World.daily(day).code,
    "world": lambda world, *_: world.code,
    "edits": lambda world, _: world.digest(),
    "reopen": lambda world: isoterra.World.from_file(world.to_file()).digest(),
    "island": fill,
    "fill": fill,
}
OF_NUMBERS = {
    "digest": isoterra.World.digest,
    "spawn": lambda world: world.spawn()[:2],
    "sample": isoterra.World.sample,
    "cover": isoterra.World.cover,
    "normal": isoterra.World.normal,
    "objects": objects,
    "rivers": lambda world: summary([point for river in world.rivers() for point in river.points.tolist()]),
    "lakes": lambda world: summary([(*at, lake.level) for lake in world.lakes() for ring in lake.rings for at in ring]),
    "ground": lambda world, spacing, x, y: [world.ground(spacing).height(x, y), world.ground(spacing).water_depth(x, y)],
    "range": lambda world, spacing, *region: world.ground(spacing).height_range(region),
    "ray": lambda world, spacing, *ends: world.ground(spacing).raycast(ends[:3], ends[3:]) or [math.nan] * 3,
    "walk": walk,
}


def test_every_answer_is_the_references():
    world = None
    lines = [line for line in Path(os.environ["ISOTERRA_VECTORS"]).read_text("utf-8").splitlines() if line[0] != "#"]
    assert lines
    for line in lines:
        question, *words, expected = line.split("\t")
        if question == "world":
            world = isoterra.World(words[0], **dict(pair.split("=") for pair in words[1].split("&")))
        elif question == "edits":
            world = world.with_edits(json.loads(words[0]))
        found = OF_TEXT[question](world, *words) if question in OF_TEXT else OF_NUMBERS[question](world, *map(float, words))
        if isinstance(found, str):
            assert found == expected, line
        else:
            assert np.array_equal(list(found), [*map(float, expected.split())], equal_nan=True), line
