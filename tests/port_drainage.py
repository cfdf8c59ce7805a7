"""Drainage as docs/generator.md states it, to show that the page is enough for a port.

It prints nothing and exits 0 if it gets the digest on that page.
"""

import re

from port import PAGE, World, fnv, hash2, preset, word

SIDE = 65
CELLS = range(SIDE * SIDE)
STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
OUTLET, PIT = 8, None


def neighbours(cell):
    """The cell in each direction that has one."""
    places = [(cell % SIDE + east, cell // SIDE + south) for east, south in STEPS]
    return {way: y * SIDE + x for way, (x, y) in enumerate(places) if 0 <= x < SIDE and 0 <= y < SIDE}


def outlets(heights):
    found = {cell for cell in CELLS if len(neighbours(cell)) < 8}
    sea = [cell for cell in found if heights[cell] < 0]
    for cell in sea:
        reached = [other for other in neighbours(cell).values() if heights[other] < 0 and other not in found]
        found.update(reached)
        sea += reached
    return found


def receiver(heights, cell):
    drop = {way: heights[cell] - heights[other] for way, other in neighbours(cell).items()}
    straight, diagonal = (max(range(first, 8, 2), key=drop.get) for first in (0, 1))
    scores = drop[straight] * (64 + (hash2(cell % SIDE, cell // SIDE, 0) & 63)), drop[diagonal] * 64
    if max(scores) > 0:
        return straight if scores[0] >= scores[1] else diagonal
    return next((way for way in (4, 6, 5, 7) if drop[way] >= 0), PIT)


def path(directions, cell):
    cells = [cell]
    while directions[cells[-1]] not in (OUTLET, PIT):
        cells.append(neighbours(cells[-1])[directions[cells[-1]]])
    return cells


def drain(heights):
    leaving = outlets(heights)
    directions = [OUTLET if cell in leaving else receiver(heights, cell) for cell in CELLS]
    basin = ["outlets" if end in leaving else end for end in (path(directions, cell)[-1] for cell in CELLS)]
    pairs = [(cell, way, other) for cell in CELLS for way, other in neighbours(cell).items() if other > cell]
    passes = sorted((max(heights[a], heights[b]), a, way, b) for a, way, b in pairs if basin[a] != basin[b])
    # Prim's method grows the tree from the outlets, so each basin spills as it is reached.
    joined = {"outlets"}
    assert len(set(basin)) > 10, "the check needs depressions"
    while len(joined) < len(set(basin)):
        _, a, way, b = next(each for each in passes if (basin[each[1]] in joined) != (basin[each[3]] in joined))
        start, way = (b, way ^ 4) if basin[a] in joined else (a, way)
        joined.add(basin[start])
        for cell in path(directions, start):
            directions[cell], way = way, (directions[cell] or 0) ^ 4
    flow, level = [0] * len(CELLS), []
    for cell in CELLS:
        way_down = path(directions, cell)
        level.append(max(0, *(heights[below] for below in way_down)))
        for below in way_down:
            flow[below] += 1
    return directions, flow, level


if __name__ == "__main__":
    directions, flow, level = drain([sample[0] for sample in World(1234, preset(0)).island(SIDE)])
    found = fnv(bytes(directions) + b"".join(map(word, flow + level)))
    digest = re.search(r"at 65², where it is `(\w+)`", PAGE)[1]
    assert found == digest, f"{found}, and the page has {digest}"
