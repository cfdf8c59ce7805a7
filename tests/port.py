"""The generator as docs/generator.md states it, to show that the page is enough for a port.

It prints nothing and exits 0 if it gets the first digest and the id on that page. ISOTERRA_FULL=1 tries every digest.
"""

import hashlib
import os
import re
from pathlib import Path

PAGE = (Path(__file__).parent.parent / "docs/generator.md").read_text()
ONE = 1 << 24


def d(x): return round(x * 1000) * 16777
def m(x): return x << 14
def clamp(x, low, high): return min(max(x, low), high)
def mul(a, b): return (a >> 12) * (b >> 12) + (((a >> 12) * (b & 4095) + (a & 4095) * (b >> 12) + 2048) >> 12)
def coarse(a, b): return ((a >> 9) * (b >> 10)) >> 5
def ease(t): return ONE - mul(*[ONE - clamp(t, 0, ONE)] * 2)
def div(a, b): return abs(a) // b * (1 if a >= 0 else -1)
def add(*parts): return tuple(map(sum, zip(*parts)))
def chain(a, v, rate): return v, mul(a[1], rate), mul(a[2], rate)
def lin(a, k, c): return chain(a, mul(a[0], k) + c, k)
def times(a, b): return add(chain(a, mul(a[0], b[0]), b[0]), chain(b, 0, a[0]))
def byte(x): return clamp(x >> 16, 0, 255)


def smooth(a):
    t = clamp(a[0], 0, ONE)
    return chain(a, mul(mul(t, t), 3 * ONE - 2 * t), 6 * mul(t, ONE - t))


def rsqrt(x):
    f = 1
    for b in 4, 2, 1, 1:
        if x < (64 * ONE) >> 2 * b:
            x, f = x << 2 * b, f << b
    x >>= 4
    r = mul(mul(x, d(0.051)) - d(0.41), x) + d(1.335)
    for _ in range(2):
        r = mul(r, 3 * ONE - mul(mul(x, r), r)) >> 1
    return (r >> 2) * f


def hash2(i, j, seed):
    h = (i * 0x27D4EB2D ^ (j + 0x165667B1) * 0x85EBCA6B ^ (seed + 0x3C6EF372) * 0xC2B2AE35) % 2**32
    h = (h ^ h >> 15) * 0x2C1B3C6D % 2**32
    h = (h ^ h >> 12) * 0x297A2D39 % 2**32
    return h ^ h >> 15


def locate(octave, position):
    shift, cells, mask = octave["shift"], octave["cells"], (1 << octave["shift"]) - 1
    lows = [(p & mask) * cells + offset for p, offset in zip(position, octave["offsets"])]
    return [((p >> shift) * cells + (low >> shift), (low & mask) << 24 - shift) for p, low in zip(position, lows)]


def gradient(i, j, octave):
    h = hash2(i, j, octave["seed"])
    return [(half & 0xFFFF ^ 0x8000) - 0x8000 for half in (h, h >> 16)]


def weights(fraction):
    t = (fraction + 256) >> 9
    w = t * (32768 - t)
    g = (w + 3 * (((w + 4096) >> 13) ** 2 >> 4) + 2048) >> 12
    s = t + ((g * (t - 16384) + 65536) >> 17)
    q = (s * t + 16384) >> 15
    return (min(32768 - s, 32767), t - q), (min(s, 32767), q - s)


def fbm(octaves, position):
    total = 0
    for octave in reversed(octaves):
        (i, fx), (j, fy) = locate(octave, position)
        (near, far), total = weights(fx), total >> 1
        for row, (weight, ramp) in enumerate(weights(fy), j):
            w, e = gradient(i, row, octave), gradient(i + 1, row, octave)
            total += ((w[0] * near[1] + e[0] * far[1] + 16384) >> 15) * weight
            total += ((w[1] * near[0] + e[1] * far[0] + 16384) >> 15) * ramp
    return total >> 6


def wide_axis(t):
    u = mul(t, t)
    s, ds = mul(mul(u, t), 6 * u - 15 * t + 10 * ONE), mul(5 * (t - u), 6 * (t - u))
    q, dq = mul(s, t), mul(ds, t) + s
    return (s, t - q, q - s), (ds, ONE - dq, dq - ds)


def mix(north, south, w):
    return mul(south[0] - north[0], w[0]) + mul(north[1], w[1]) + mul(south[1], w[2])


def landform(octaves, position):
    v = dx = dy = 0
    for octave in reversed(octaves):
        (i, fx), (j, fy) = locate(octave, position)
        (xw, xr), (yw, yr), rows, rates = wide_axis(fx), wide_axis(fy), [], []
        for row in j, j + 1:
            w, e = ([g << 9 for g in gradient(column, row, octave)] for column in (i, i + 1))
            rows.append((mul(w[0], xw[1]) + mul(e[0], xw[2]), w[1] + mul(e[1] - w[1], xw[0])))
            rates.append((mul(w[0], xr[1]) + mul(e[0], xr[2]), mul(e[1] - w[1], xr[0])))
        v = (v >> 1) + rows[0][0] + mix(*rows, yw)
        dx += mul(rates[0][0] + mix(*rates, yw), octave["gain"])
        dy += mul(mix(*rows, yr), octave["gain"])
    return v, dx, dy


def wave(phase, x):
    t = 2 * (phase & ONE - 1) - ONE
    return x(2 * t, 2 * (ONE - abs(t)))


def erode(octaves, position, steer, mount):
    dx, dy = (clamp(part, -4 * ONE, 4 * ONE) for part in steer[1:])
    q = mul(dx, dx) + mul(dy, dy)
    k = rsqrt(q + (ONE >> 10))
    flow, relief = (mul(dx, k), mul(dy, k)), (0, 0, 0)
    mask, peak = ease(mul(mul(q, k), d(2.2))), ONE - ease(mul(mul(q, k), d(0.75)))
    slack, profile = mul(mul(peak, peak), min(3 * mount, ONE)), min(2 * mount - ONE // 4, ONE // 2)
    for rank, octave in enumerate(octaves):
        x, a = mul if rank < 3 else coarse, (-flow[1], flow[0])
        b = [part - mul(part, slack) for part in a] if rank < 3 else a
        slack = (slack >> 1) + (slack >> 3)
        (column, fx), (j, v) = locate(octave, position)
        z = fx - (v >> 1) - ((j & 1) << 23)
        i, u = column - (j >> 1) + (z >> 24), z & ONE - 1
        far, p = x(u, u + v) + x(v, v), x(u + (v >> 1), b[0]) + x(v, b[1])
        south = p - (b[0] >> 1) - b[1]
        points = [(i + 1, j, far - 2 * u - v + ONE, p - b[0]), (i, j + 1, far - u - 2 * v + ONE, south)]
        points += [(i, j, far, p) if u + v < ONE else (i + 1, j + 1, far - 3 * (u + v) + 3 * ONE, south - b[0])]
        h = w = 0
        for pi, pj, distance, phase in points:
            n = max(d(0.75) - distance, 0)
            n, phase = n + (n >> 2) + (n >> 4), phase + (hash2(pi, pj, octave["seed"]) >> 8)
            h, w = h + x(wave(phase, x), x(n, n)), w + x(wave(phase + ONE // 4, x), x(n, n))
        g = (3 * ONE - (x(h, h) + x(w, w))) >> 1
        h, w, held = x(h, g), x(w, g), profile - (profile >> 2)
        profile = held + x(x(h, ONE - (abs(w) >> 2) - (abs(w) >> 3)) - held, mask)
        c = clamp(w + (w >> 2), -ONE, ONE)
        wall = 2 * c - x(c, abs(c))
        tilt = x(wall, mask)
        e, s = coarse(tilt, octave["gain"] >> 3), x(tilt, octave["turn"])
        relief = add(relief, (x(octave["amplitude"], profile), 8 * coarse(e, a[0]), 8 * coarse(e, a[1])))
        flow = [f + x(across, s) - x(f, x(s, s) >> 1) for f, across in zip(flow, a)]
        o = (ONE - x(ONE - mask, ONE - mask) + mask) >> 1
        mask = x(o + ((ONE - o) >> 2), abs(wall) - (abs(wall) >> 3) + ONE // 8)
    return relief, peak


def biome(height, steepness, moisture, temperature):
    rows = [
        (temperature < 26, 13 if steepness < 132 else 12),
        (steepness - (temperature >> 2) >= 88, 12),
        (height < 10240, 2 if steepness < 36 else 12),
        (temperature < 104, 11 if temperature < 66 or moisture < 100 else 10),
        (moisture < 84, 4 if moisture < 48 else 5),
        (moisture < 134, 7 if temperature < 172 else 6),
        (steepness < 5 and moisture >= 172, 3),
        (True, 8 if moisture < 176 else 9),
    ]
    return next(value for applies, value in rows if applies)


class World:
    def __init__(self, seed, params):
        self.params, shape, f = params, params["shape"], 18 + 62 * params["breakup"] // 100
        table = dict(
            continent=(3, f // 2 if shape == 2 else f, 200), ranges=(2, 19, 230), massifs=(2, 15, 220),
            headlands=(2, 47, 190), shoreline=(7, (4 if shape == 2 else 8) * f, 205), bays=(3, 23 * f // 10, 200),
            grain=(6, 2300, 220), wetness=(3, 8 * f // 10, 200), patches=(4, 300, 260), climate=(1, 5, 0),
            fbm=(8, 128, 200), gullies=(7, 126, 198),
        )
        self.noise, n = {name: [] for name in table}, 0
        for name, (count, frequency, lacunarity) in table.items():
            for rank in range(count):
                shift = max(s for s in range(25) if frequency >> 24 - s < 127)
                cells, draws = frequency >> 24 - shift, [hash2(seed, 3 * n + k, 0x74657272) for k in range(3)]
                gain = min((cells << 41 - shift) >> rank, 64 * ONE) // (2 if n == 2 else 1)
                offsets = [draw >> 32 - shift for draw in draws[1:]]
                self.noise[name].append(dict(shift=shift, cells=cells, seed=draws[0], offsets=offsets, gain=gain))
                n, frequency = n + 1, frequency * lacunarity // 100
        shares = zip([1, 0.52, 0.25, 0.115, 0.05, 0.021, 0.008], [0.65, 0.6, 0.55, 0.5, 0.45, 0.4, 0])
        for rank, (octave, (amplitude, turn)) in enumerate(zip(self.noise["gullies"], shares)):
            octave.update(amplitude=d(amplitude), turn=d(turn), gain=4 * mul(octave["gain"], d(amplitude) << rank))
        del self.noise["continent"][params["octaves"]:], self.noise["shoreline"][max(params["octaves"] - 3, 0):]
        del self.noise["bays"][3 if shape == 1 else 0:]
        self.bowl, self.rim = [(self.p("breakup", d(0.75), 0), d(2.9)), (d(1.24), 0), (0, 0)][shape]

        self.sea = 0
        axis = [div((2 * k - 127) * (1299709 if shape == 2 else 16384), 2) for k in range(128)]
        levels = sorted(broad[0] + detail for broad, detail, _ in (self.coast((x, y), 3) for x in axis for y in axis))
        self.sea, *above = levels[16384 * (100 - params["land"]) // 100:]
        target = d(0.68) if shape == 2 else self.p("breakup", d(0.48), d(0.3))
        self.rise = (target << 24) // clamp(above[15 * len(above) // 16] - self.sea, d(0.35), 4 * ONE)

    def p(self, name, low, high):
        return low + div((high - low) * self.params[name], 100)

    def coast(self, at, octaves=7):
        x, y = (16 * clamp(part, -(1 << 21), 1 << 21) for part in at)
        n = mul(x, d(0.9))
        r = mul(n, x) + mul(y, y), n >> 2, y >> 2
        past = clamp(r[0] - d(0.4), 0, 3 * ONE)
        wall, continent = mul(past, self.rim), landform(self.noise["continent"], at)
        falloff = chain(r, mul(r[0], self.bowl) + mul(wall, past) + self.sea, 2 * wall + self.bowl)
        detail = mul(fbm(self.noise["shoreline"][:octaves], at), self.p("roughness", d(0.075), d(0.275)))
        return add(continent, [-part for part in falloff]), detail + mul(fbm(self.noise["bays"], at), d(0.12)), continent[0]

    def sample(self, at):
        broad, detail, continent = self.coast(at)
        inland, p = broad[0] + detail, self.p
        if inland < 0:
            o = min(-inland, 2 * ONE)
            slope = mul(smooth((o - d(0.07), 0, 0))[0], m(300) - mul(continent + detail, m(60)))
            height = -(mul(ease(7 * o), m(11)) + slope + 1) >> 2
            return height, 255, int(height >= -122880)

        massifs, ranges, headlands = (landform(self.noise[name], at) for name in ("massifs", "ranges", "headlands"))
        grain, wetness, patches, climate = (fbm(self.noise[name], at) for name in ("grain", "wetness", "patches", "climate"))
        peaks, depth = p("mountains", 0, m(1950)), p("erosion", 0, d(1.6))
        t = lin(broad, self.rise, d(0.07))
        rise = chain(t, mul(ease(t[0]), ease(t[0])), 4 * mul(ease(t[0]), ONE - clamp(t[0], 0, ONE)))
        mass = times(smooth(lin(massifs, d(0.8), p("mountains", d(0.45), d(0.95)))), rise)
        side = clamp(8 * ranges[0], -ONE, ONE)
        near = lin(chain(ranges, mul(side, ranges[0] - mul(side, ONE >> 4)), side), -d(1.9), ONE)
        f = max(near[0], 0)
        crest = lin(chain(near, mul(f, f), 2 * f), ONE - d(0.06), d(0.06))
        mount = times(mass, times(crest, lin(headlands, ONE // 2, ONE)))
        cliff = smooth(lin(headlands, d(3.2), p("cliffs", d(-1.3), d(2.1))))
        hill = times(smooth(lin(add(headlands, massifs), ONE // 2, ONE // 2)), rise)
        upland = add(lin(mount, peaks, 0), lin(hill, p("hills", 0, m(450)), 0), lin(cliff, m(42), 0))
        steer = add(upland, lin(rise, m(300), 0), lin(hill, m(100), 0))
        relief, peak = erode(self.noise["gullies"], at, steer, mount[0])

        cut = mul(mul(ease(3 * (mul(upland[0], d(0.052)) + mul(mass[0], mul(peaks, d(0.072))) + m(14))), m(165)), depth)
        eroded = add(upland, lin(relief, cut, 0))
        horn = mul(mul(min(mul(mount[0], mount[0]), ONE // 4), mul(min(peaks, m(1200)), p("breakup", d(0.9), 0))), peak)
        horn += mul(horn, 5 * detail)
        level = eroded[0] + horn + mul(detail, mul(p("hills", 0, m(900)), max(p("erosion", ONE, -ONE), 0))) - m(24)
        knee = clamp(level + m(32), 0, m(64))
        tall = (mul(knee, 16 * knee) >> 1) + max(level - m(32), 0) + mul(rise[0], m(50)) + m(5)
        over = clamp(tall - m(2500), 0, 2 * ONE)
        body = chain(eroded, min(tall, m(2500)) + over - (mul(over, over) >> 2), 16 * knee)
        rate = 50 * mul(cliff[0], cliff[0]) + 300 * min(body[0], m(200)) + 5 * ONE
        climb = min(mul(min(inland, ONE // 4), rate), ONE)
        small, large = sorted(map(abs, body[1:]))
        scarp = 2 * min(mul(mul(body[0], ONE - climb), rate >> 2), ONE)
        steep = min(mul(max(large, large - (large >> 3) + (small >> 1)), ease(climb)) + scarp, 2 * ONE)
        bumps = mul(mul(grain, p("roughness", 0, m(11))), min(steep, ONE) + (mount[0] >> 1) + d(0.07))
        height = max(mul(body[0] + bumps, ease(climb)), 0) >> 2

        ridge, west, sunny = mul(relief[0], depth), clamp(body[1], -ONE, ONE), -clamp(body[2], -ONE, ONE)
        wet = [(wetness, 0.52), (patches, 0.17), (ridge, -0.13), (west, 0.09), (sunny, -0.11)]
        warm = [(climate, 0.22), (patches, 0.045), (ridge, 0.075), (sunny, 0.07), (4 * height, -0.58)]
        moisture = byte(sum(mul(x, d(k)) for x, k in wet) + p("moisture", d(0.05), d(0.95)))
        temperature = byte(sum(mul(x, d(k)) for x, k in warm) + p("temperature", d(0.05), d(1.05)))
        return height, moisture, biome(height, byte((steep + (mul(steep, grain) >> 1)) >> 1), moisture, temperature)

    def island(self, side):
        axis = range(-(1 << 20), (1 << 20) + 1, (1 << 21) // (side - 1))
        return [self.sample((x, y)) for y in axis for x in axis]

    def digest(self):
        return fnv(b"".join(word(height) + bytes(surface) for height, *surface in self.island(129)))


def word(value):
    return value.to_bytes(4, "little", signed=True)


def fnv(data):
    value = 0xCBF29CE484222325
    for part in data:
        value = (value ^ part) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def preset(index):
    """The parameters in one preset's column of the page's table."""
    rows = [line.split("|")[1:-1] for line in PAGE.splitlines() if re.match(r"\| `\w+` \| \d+–", line)]
    return {row[0].strip(" `"): int(row[3 + index].replace(",", "")) for row in rows}


if __name__ == "__main__":
    digests = re.findall(r"\| `(\w+)` \| `([0-9a-f]{16})` \|", PAGE)
    assert len(digests) == 5
    for index, (name, digest) in enumerate(digests if os.environ.get("ISOTERRA_FULL") == "1" else digests[:1]):
        found = World(1234, preset(index)).digest()
        assert found == digest, f"{name}: {found}, and the page has {digest}"
    text, world_id = re.findall(r"```text\n(isoterra world.*?)```\s+That world's id is `(\w+)`", PAGE, re.DOTALL)[0]
    assert hashlib.sha256(text.encode()).hexdigest() == world_id
