// The JavaScript module's living island, against the vectors that the native tests pass.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { iso } from "./package.mjs";
import { ROOT } from "./support.mjs";

const { life } = JSON.parse(readFileSync(join(ROOT, "tests/vectors.json"), "utf8"));
const STORED = readFileSync(join(ROOT, "tests/release/ecosystem-1.isoeco"));

test("the pinned island is the same in a jump, in single ticks, and in parts with saves between", () => {
  const random = new iso.Stream(48, 0);
  for (const [part, saves] of [[() => 2880, false], [() => 1, false], [() => random.below(400), true]]) {
    let island = new iso.World(life.code).ecosystem();
    let fires = 0;
    for (const { tick, care, x, y, cells, ecosystem } of life.steps) {
      while (island.tick < tick) {
        fires += island.advance(Math.min(part(), tick - island.tick)).fires;
        if (saves) island = iso.Ecosystem.fromBytes(island.toBytes());
      }
      assert.deepEqual([care && island.tend(care, x, y), island.digest()], [cells, ecosystem]);
    }
    assert.ok(fires === 2 && STORED.equals(island.toBytes()));
  }
});

test("its cells add up to its census, and a clone goes on by itself", () => {
  const island = iso.Ecosystem.fromBytes(STORED);
  const [parcels, census] = [island.parcels(), island.census()];
  const count = (holds) => parcels.filter(holds).length;
  assert.deepEqual(
    [census.land, census.grass.cells, census.oldTrees.room, census.ash],
    [parcels.length, count((it) => it.vegetation !== "bare"), count((it) => it.ceiling === "old trees"), count((it) => it.ash)],
  );
  assert.deepEqual([island.parcel(parcels[99].x + 31, parcels[99].y - 31), island.parcel(-8000, -8000)], [parcels[99], null]);
  const { day, minute, season, isNight } = island.weather();
  assert.deepEqual([island.code, day, minute, season, isNight], [life.code, 3, 480, "autumn", false]);
  island.clone().advance();
  assert.equal(island.tick, 2880);
});

test("what cannot be done is refused with its reason", () => {
  const island = iso.Ecosystem.fromBytes(STORED);
  for (const [attempt, reason] of [
    [() => island.advance(-1), /whole number/],
    [() => island.advance(1.5), /whole number/],
    [() => island.tend("prune", 0, 0), /plant, water, fell, douse/],
    [() => island.tend("douse", 4352, -1792), /no fire/],
    [() => island.tend("plant", "0", 0), /metres/],
    [() => iso.Ecosystem.fromBytes(STORED.subarray(0, 999)), /damaged/],
    [() => iso.Ecosystem.fromBytes(STORED.map((byte, index) => (index === 4 ? 3 : byte))), /newer release/],
    [() => iso.Ecosystem.fromBytes("save"), /Uint8Array/],
    [() => new iso.Ecosystem(new iso.World(1)), /world.ecosystem/],
    [() => new iso.World(1, { preset: "endless" }).ecosystem(), /endless/],
  ]) {
    assert.throws(attempt, reason);
  }
  assert.equal(island.digest(), life.steps.at(-1).ecosystem);
});
