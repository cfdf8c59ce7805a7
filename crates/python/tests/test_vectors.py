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


def logged(world, x, y, steps):
    walker = world.walker((x, y))
    for step in range(int(steps)):
        walker.step(step // 100 * 67 - 200, 100 - step % 3)
    log = isoterra.read_walk_log(walker.log())
    return [isoterra.hash_text(log.code), *log.start, log.steps, *summary(log.strides().tolist())]


def live(world, x, y, ticks):
    planted = copy.copy(world.ecosystem())
    cells, events = planted.tend("plant", x, y), planted.advance(int(ticks))
    it = isoterra.Ecosystem.from_bytes(planted.to_bytes())
    (day, minute, season, is_night, warmth, wind), census = it.weather(), it.census()
    stage = ["bare", "grass", "shrubs", "trees", "old trees"].index
    parcels = [(x, y, stage(now), stage(most), *rest) for x, y, now, most, *rest in it.parcels().tolist()]
    return [
        cells, *events, it.tick, *map(isoterra.hash_text, [it.code, it.digest()]), day, minute, isoterra.hash_text(season),
        is_night, warmth, *wind, *census[:5], *np.ravel(census[5:]), it.parcel(x, y)["growth"], *summary(parcels),
    ]


def mesh(it):
    assert it.positions.shape == it.normals.shape == it.colours.shape == (len(it.water), 3) and it.indices.shape[1] == 3
    return [*it.origin, *(checksum(array.tobytes()) for array in it[1:])]


def drain(world, width, height, has_rain):
    heights, rain = (world.fill(layer, (int(width), int(height))) for layer in ["height", "moisture"])
    return [checksum(array.tobytes()) for array in isoterra.drain(heights, rain if has_rain else None)]


def scatter(world, spacing, purpose, *region):
    places = world.scatter(spacing=spacing, purpose=int(purpose), region=region).tolist()
    return summary([
        (id, x, y, z, yaw, roll, world.biomes.index(biome), forest, 0 if math.isnan(water) else water - z)
        for id, x, y, z, yaw, roll, biome, forest, water in places
    ])


def window(world, layer, *numbers):
    width, height, column, row, columns, rows = map(int, numbers)
    return [checksum(world.grid(layer, (width, height))[row:row + rows, column:column + columns].tobytes())]


def sight(world, spacing, *ends):
    ground = world.ground(spacing).with_cache_bytes(1 << 20)
    return [ground.line_of_sight(ends[:3], ends[3:]), ground.spacing]


def landmarks(world):
    return [part for name in ["peak_at_m", "flat_site_at_m", "bay_at_m"] for part in world.facts()[name] or [math.nan] * 2]


def draws(seed, purpose, bound=None):
    stream = isoterra.Stream(seed, int(purpose))
    return [stream.below(int(bound)) if bound else stream.next_u32() for _ in range(3)]


def objects(world, *region):
    rows = world.objects(region)[["id", "kind", "x", "y", "z", "yaw", "size"]].tolist()
    return summary([(id, isoterra.hash_text(kind), *rest) for id, kind, *rest in rows])


def fill(world, layer, width, height, *region):
    return [checksum(world.fill(layer, size=(int(width), int(height)), region=[*map(float, region)] or None).tobytes())]


def image(name, columns, rows, unit):
    index = np.arange(int(rows) * int(columns)).reshape(int(rows), -1)
    return {name: np.ma.masked_array(index * index % 64 * float(unit), index % 11 == 5)}


OF_TEXT = {
    "hash2": lambda _, *numbers: [isoterra.hash2(*map(int, numbers))],
    "hash_text": lambda _, text: [isoterra.hash_text(text)],
    "seed": lambda _, text: [isoterra.parse_seed(text)],
    "stream": lambda _, seed, purpose: draws(seed, purpose),
    "below": lambda _, *words: draws(*words),
    "note": lambda _, seed: isoterra.World(seed).note or "none",
    "id": lambda world: world.id,
    "code": lambda world: world.code,
    "param": lambda world, name: [world.params[name]],
    "fact": lambda world, name: [world.facts()[name]],
    "own": lambda world, layer, x, y: [
        world.mask(layer, float(x), float(y)), isoterra.hash_text(world.biomes[world.sample(float(x), float(y)).biome]),
    ],
    "window": window,
    "day": lambda _, seconds, zone: str(isoterra.day_at(int(seconds), zone)),
    "rollover": lambda _, seconds, zone: [isoterra.next_rollover(int(seconds), zone).timestamp()],
    "daily": lambda _, day: isoterra.World.daily(day).code,
    "world": lambda world, *_: world.code,
    "recipe": lambda world, *_: world.digest(),
    "image": lambda world, *_: world.digest(),
    "unpack": lambda world: isoterra.World.from_bytes(world.to_bytes()).digest(),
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
    "logged": logged,
    "live": live,
    "landmarks": landmarks,
    "height": lambda world, x, y: [world.height(x, y)],
    "slope": isoterra.World.slope,
    "mesh": lambda world, width, height, *region: mesh(world.mesh(size=(int(width), int(height)), region=region)),
    "collider": lambda world, spacing, *region: mesh(world.ground(spacing).mesh(region)),
    "drain": drain,
    "solid": lambda world, *region: summary(isoterra.solid_radius(world.objects(region))),
    "scatter": scatter,
    "mouths": lambda world: summary([isoterra.hash_text(river.mouth) for river in world.rivers()]),
    "sight": sight,
}


def test_every_answer_is_the_references():
    world = None
    lines = [line for line in Path(os.environ["ISOTERRA_VECTORS"]).read_text("utf-8").splitlines() if line[0] != "#"]
    assert lines
    for line in lines:
        question, *words, expected = line.split("\t")
        if question == "world":
            world = isoterra.World(words[0], **dict(pair.split("=") for pair in words[1].split("&")))
        elif question in ("recipe", "image"):
            values = dict(pair.split("=") for pair in words[2].split(";"))
            world = isoterra.World(words[0], recipe=words[1], set=values, images=image(*words[3:]) if words[3:] else None)
        elif question == "edits":
            world = world.with_edits(json.loads(words[0]))
        found = OF_TEXT[question](world, *words) if question in OF_TEXT else OF_NUMBERS[question](world, *map(float, words))
        if isinstance(found, str):
            assert found == expected, line
        else:
            assert np.array_equal(list(found), [*map(float, expected.split())], equal_nan=True), line
