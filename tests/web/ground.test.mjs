// The JavaScript module's ground, rays and walker, against the vectors that the native tests pass.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { iso, project, run } from "./package.mjs";
import { ROOT } from "./support.mjs";
import { asVersion1 } from "./vectors.js";

/** One row of the vectors' walks, drawn as tests/all/walker.rs draws it. */
function walks({ code, centre }, restamp) {
  const world = new iso.World(code);
  const random = Object.assign(new iso.Stream(0, 0), { state: world.seed });
  const step = world.params.extent / 2 ** 21;
  const steps = (metres) => Math.round(metres / step);
  const fold = (hash, { x, y, z }) => iso.hash2(steps(32 * z), 0, iso.hash2(steps(x), steps(y), hash));
  const coarse = world.ground(300.5 * step);
  const somewhere = () => {
    for (;;) {
      const [x, y] = [0, 1].map(() => (centre + random.below(2 ** 21) - 2 ** 20) * step);
      try {
        if (world.sample(x, y).heightSteps > -20_000) return world.walker({ x, y });
      } catch (error) {
        assert.match(error.message, /nowhere to stand/);
      }
    }
  };
  const row = { code, centre, steps: 0, logs: 0, rays: 0 };
  for (let walk = 0; walk < 100; walk++) {
    const walker = world.replay(restamp(somewhere().log()));
    const { eye } = walker;
    for (let leg = 0; leg < 10; leg++) {
      const stride = { heading: random.below(360), pace: Math.min(random.below(150), 100) };
      for (let left = 1 + random.below(40); left > 0; left--) {
        walker.step(stride);
        row.steps = fold(row.steps, walker);
      }
    }
    assert.deepEqual(world.replay(walker.log()).eye, walker.eye);
    row.logs = walker.log().reduce((hash, byte) => iso.hash2(byte, 0, hash), row.logs);
    const [x, y] = [walker.x, walker.y].map((metres) => (steps(metres) - 2 ** 13 + random.below(2 ** 14 + 1)) * step);
    const target = { x, y, z: walker.z };
    row.rays = fold(row.rays, coarse.raycast(eye, target) ?? target);
  }
  return row;
}

test("a thousand walks, their logs and their rays match the vectors", () => {
  const vectors = JSON.parse(readFileSync(join(ROOT, "tests/vectors.json")));
  assert.deepEqual([vectors.walks.length, vectors.walks_2.length], [10, 3]);
  assert.deepEqual(vectors.walks.map((row) => walks(row, asVersion1)), vectors.walks);
  assert.deepEqual(vectors.walks_2.map((row) => walks(row, (log) => log)), vectors.walks_2);
});

test("a log of version 1 opens, and a ghost steps through it to the same place", () => {
  const log = readFileSync(join(ROOT, "tests/release/walk-1.isowalk"));
  const { code, start, steps, ...read } = iso.readWalkLog(log);
  const strides = read.strides();
  assert.deepEqual([code, start, steps, strides[200]], ["iso-1-2kx667pw", { x: 2000, y: -4300 }, 30_601, { heading: 91, pace: 37 }]);
  const world = new iso.World(code);
  const empty = asVersion1(world.walker(start).log());
  const ghost = world.replay(empty);
  const rewound = ghost.clone();
  strides.forEach((stride) => ghost.step(stride));
  assert.deepEqual([ghost.eye, Buffer.from(ghost.log())], [world.replay(log).eye, log]);
  assert.deepEqual([rewound.eye, rewound.log()], [world.walker(start).eye, empty]);
  assert.equal(ghost.z, world.ground(1).height(ghost.x, ghost.y));
});

test("a walker has its ground at any extent, and says what is in its way", () => {
  const small = new iso.World(1234, { extent: 500 });
  const walker = small.groundForWalkers({ cacheBytes: 0 }).walker(small.spawn());
  assert.deepEqual(JSON.parse(JSON.stringify(walker)), { x: walker.x, y: walker.y, z: walker.ground.height(walker.x, walker.y) });
  assert.deepEqual([walker.ground.spacing, small.ground(0.3).spacing], [500 / 1024, 0.3]);

  const world = new iso.World();
  const tree = world.objects({ region: [1900, -4400, 99, 99] }).find((object) => object.class === "tree");
  const runner = world.walker({ x: tree.x - 1.5, y: tree.y });
  const steps = Array.from({ length: 20 }, () => [runner.step({ heading: 90, pace: 50 }), Math.hypot(runner.x - tree.x, runner.y - tree.y)]);
  const gap = Math.min(...steps.map(([, distance]) => distance)) - iso.solidRadius(tree);
  assert.ok(steps[0][0] === null && steps.some(([barrier]) => barrier === "object") && gap > 0.29 && gap < 0.36, `${gap}`);
});

test("heights, ranges and rays are those of the mesh", () => {
  const world = new iso.World(2, { preset: "alpine" });
  const [ground, region] = [world.ground(2), [1000, -2000, 64, 64]];
  const mesh = world.mesh({ size: 33, region });
  assert.deepEqual(ground.mesh({ region }), mesh);
  const corner = (index) => [...mesh.positions.subarray(3 * index, 3 * index + 3)];
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const [a, b, c] = Array.from(mesh.indices.subarray(first, first + 3), corner);
    const [east, z, south] = a.map((part, axis) => part / 2 + b[axis] / 4 + c[axis] / 4);
    const [x, y] = [region[0] + east, region[1] + south];
    const height = ground.height(x, y);
    assert.ok(height >= z && height - z < 1 / 4096, `${height} and ${z}`);
    assert.deepEqual(ground.raycast([x, y, 4000], [x, y, -600]), { x, y, z: height });
    assert.ok(ground.lineOfSight({ x, y, z: height }, [x, y, 4000]) && !ground.lineOfSight([x, y, z - 0.01], [x, y, 4000]));
    assert.ok(Math.abs(ground.normal(x, y).reduce((sum, part, axis) => sum + part * (b[axis] - a[axis]), 0)) < 1e-5);
  }
  const heights = mesh.positions.filter((_, index) => index % 3 === 1);
  assert.deepEqual(ground.heightRange({ region }), { min: Math.min(...heights), max: Math.max(...heights) });
  assert.deepEqual([ground.waterDepth(8000, 8000), ground.waterDepth(1000, -2000)], [-ground.height(8000, 8000), 0]);
  assert.equal(world.ground(2, { cacheBytes: 0 }).height(1001, -1999.5), ground.height(1001, -1999.5));
});

test("bad input is refused with its cause, and changes nothing", () => {
  const world = new iso.World();
  const [ground, walker] = [world.ground(2), world.walker()];
  const log = walker.log();
  for (const [call, cause] of [
    [() => world.ground(), /needs a spacing/],
    [() => world.ground(0), /from 0.0078125 to 1024/],
    [() => world.ground(1, { cachebytes: 1 }), /no option "cachebytes"/],
    [() => ground.walker(walker), /spacing is fixed/],
    [() => new iso.Ground(world, 2), /comes from world.ground/],
    [() => new iso.Walker(world), /comes from world.walker/],
    [() => ground.height(NaN, 0), /metres/],
    [() => ground.raycast([0, 0], [1, 1, 1]), /a point is/],
    [() => ground.raycast([0, 0, 0]), /a point is/],
    [() => ground.raycast({ x: 0, y: 0 }, [1, 1, 1]), /metres/],
    [() => ground.raycast([0, 0, 1e9], [0, 0, 0]), /524287 m above and below/],
    [() => ground.raycast([0, 0, 3000], [1e6, 0, 3000]), /65,536/],
    [() => ground.heightRange([0, 0, 9, 9]), /give a region as/],
    [() => ground.heightRange({ region: [0, 0, 1e5, 1e5] }), /8193x8193/],
    [() => world.walker({ x: 8000, y: 8000 }), /nowhere to stand/],
    [() => ground.route([0, 0], 5), /a place is/],
    [() => ground.route([0, 0], [9, 9], { slope: 2 }), /takes \{ mover \}/],
    [() => ground.passability([0, 0, 9, 9]), /a grid takes/],
    [() => ground.passability({ region: [0, 0, 9, 9], mover: { slope: 9 } }), /the slope/],
    [() => ground.passability({ region: [0, 0, 9, 9] }).sites({ count: 1, radius: 5, near: "lake" }), /coast/],
    [() => ground.forWorld(ground), /takes a world/],
    [() => world.walker([5, 5]), /starts at \{ x, y \}/],
    [() => walker.step(90, 100), /\{ heading, pace \}/],
    [() => walker.step({ heading: 90, pace: 0.5 }), /whole number from 0 to 100, not 0.5/],
    [() => walker.step({ heading: 90, pace: 101 }), /from 0 to 100/],
    [() => world.replay([...log]), /Uint8Array/],
    [() => world.replay(log.slice(1)), /damaged/],
    [() => world.replay(log.map((byte, index) => (index === 4 ? 3 : byte))), /newer release/],
    [() => new iso.World(7).replay(log), /another world, iso-1-2kx667pw/],
  ]) {
    assert.throws(call, cause);
  }
  assert.deepEqual(walker.log(), log);
});

test("the manual's scripts run", () => {
  const scripts = [...readFileSync(join(ROOT, "docs/ground.md"), "utf8").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  writeFileSync(join(project, "manual.js"), scripts.join("\n"));
  assert.match(run("node", "manual.js"), /accepted: true\n.*in sight: (true|false)\n$/s);
});
