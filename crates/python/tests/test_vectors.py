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


def as_version_1(log):
    """A log's version is its fifth byte, and it ends in the low half of its 64-bit FNV-1a."""
    data, value = log[:4] + b"\1" + log[5:-4], 0x84222325
    for byte in data:
        value = (value ^ byte) * 0x1B3 % 2**32
    return data + value.to_bytes(4, "little")


def walk(world, x, y, steps, restamp=bytes):
    walker = copy.copy(world.replay(restamp(world.walker((x, y)).log())))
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


def on_grid(question):
    """Gives a question the grid that its first word describes."""
    def ask(world, grid, *words):
        *region, spacing, slope, wading, radius, has_objects = map(float, grid.split())
        mover = isoterra.Mover(slope, wading, radius, has_objects == 1)
        grid = world.ground_for_walkers.passability(region, mover=mover, spacing=spacing or None)
        return question(grid, *(word if word.isalpha() else float(word) for word in words))
    return ask


def parts(grid, x, y):
    return [*grid.origin, grid.spacing, *grid.parts.shape[::-1], checksum(grid.parts.tobytes()), grid.part(x, y)]


def route(grid, *ends):
    grid.prepare()
    it = grid.route(ends[:2], ends[2:])
    return [grid.connects(ends[:2], ends[2:]), *([it.length, it.seconds, it.cost, *summary(it.points.tolist())] if it else [])]


def flow(grid, goal_x, goal_y, x, y):
    field = grid.flow_field((goal_x, goal_y))
    return [field.cost(x, y), *field.next(x, y), field.heading(x, y)]


def sites(grid, count, radius, near):
    return summary(grid.sites(count=int(count), radius=radius, near=None if near == "any" else near).tolist())


def follow(world, *ends):
    it = world.ground_for_walkers.route(ends[:2], ends[2:])
    walker, follower, steps = world.walker(ends[:2]), it.follower(), 0
    while stride := follower.stride(walker.feet):
        walker.step(*stride)
        steps += 1
    return [it.cost, steps, *walker.feet]


def dig(world, edits, *words):
    ground, place = world.ground_for_walkers, [*map(float, words)]
    return [ground.height(*place), ground.for_world(world.with_edits(json.loads(edits))).height(*place)]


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
    "edits_2": lambda world, _: world.digest(),
    "dig": dig,
    "parts": on_grid(parts),
    "route": on_grid(route),
    "flow": on_grid(flow),
    "sites": on_grid(sites),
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
    "walk": lambda world, *numbers: walk(world, *numbers, as_version_1),
    "walk_2": walk,
    "follow": follow,
    "roads": lambda world: summary([(road, *at) for road, line in enumerate(world.roads()) for at in line.tolist()]),
    "starts": lambda world: summary(world.starts().tolist()),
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
            world = isoterra.World.from_bytes(f'{{"format_version":1,"code":"{world.code}","edits":{words[0]}}}'.encode())
        elif question == "edits_2":
            world = world.with_edits(json.loads(words[0]))
        found = OF_TEXT[question](world, *words) if question in OF_TEXT else OF_NUMBERS[question](world, *map(float, words))
        if isinstance(found, str):
            assert found == expected, line
        else:
            assert np.array_equal(list(found), [*map(float, expected.split())], equal_nan=True), line
