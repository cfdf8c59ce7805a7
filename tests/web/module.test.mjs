// The packed JavaScript module, installed in an empty project, against the native program.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { iso, project, run } from "./package.mjs";
import { ROOT, SLOW, WILD, WORLDS, native, nativeDigest, nativeJson } from "./support.mjs";

test("the hashes and streams match the vectors", () => {
  const vectors = JSON.parse(readFileSync(join(ROOT, "tests/vectors.json")));
  assert.deepEqual(vectors.hash2.map(({ i, j, seed }) => iso.hash2(i, j, seed)), vectors.hash2.map((row) => row.u32));
  assert.deepEqual(vectors.fnv1a_utf16.map(({ text }) => iso.hashText(text)), vectors.fnv1a_utf16.map((row) => row.u32));
  for (const { state, u32 } of vectors.mulberry32) {
    const stream = Object.assign(new iso.Stream(0, 0), { state });
    assert.deepEqual(u32.map(() => stream.nextU32()), u32);
  }
  assert.equal(new iso.Stream(1234, 2).state, iso.hash2(1234, 2, 0));
  assert.equal(Object.assign(new iso.Stream(0, 0), { state: 1 }).below(1000), 627);
});

test("worlds, points, layers and meshes are the released ones", () => {
  const { seeds, worlds } = JSON.parse(readFileSync(join(ROOT, "tests/release/worlds.json")));
  assert.deepEqual(seeds.map(({ text }) => iso.parseSeed(text)), seeds.map(({ seed }) => seed));
  const hex = (array) => Buffer.from(array.buffer).toString("hex");
  const fnv = (array) =>
    new Uint8Array(array.buffer)
      .reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n)
      .toString(16)
      .padStart(16, "0");
  assert.ok(worlds.length >= 12);
  for (const row of worlds) {
    const world = new iso.World(row.seed_text, { preset: row.preset, ...row.changes });
    const steps = ({ x, y }) => [x, y].map((metres) => Math.round((metres * 2 ** 21) / world.params.extent));
    assert.deepEqual([world.seed, world.code, world.digest(), steps(world.spawn())], [row.seed, row.code, row.digest, row.spawn]);
    for (const { at, height_steps, height_u16, biome, moisture, temperature, slope, normal } of row.points) {
      const sample = world.sample(...at);
      assert.deepEqual(sample, { height: sample.height, heightSteps: height_steps, heightU16: height_u16, biome, moisture, temperature, water: height_steps < 0 ? 0 : null });
      assert.deepEqual([Object.values(world.slope(...at)), world.normal(...at).map((part) => part * 2 ** 24)], [slope, normal]);
    }
    for (const [grids, show] of [[row.whole_grids, hex], [row.hashed_grids, fnv]]) {
      for (const grid of grids) {
        for (const [layer, expected] of Object.entries(grid.layers)) assert.equal(show(world.fill(layer, grid)), expected, `${layer} of ${row.code}`);
      }
    }
    const { origin, positions, normals, colours, indices } = world.mesh(row.mesh);
    const mesh = { origin: steps(origin), positions: hex(positions), normals: hex(normals), colours: hex(colours), indices: [...indices] };
    assert.deepEqual({ ...row.mesh, ...mesh }, row.mesh);
  }
});

test("wasm SIMD gives the native digests, samples and layers", () => {
  assert.equal(iso.INSTRUCTIONS, "wasm SIMD");
  for (const { seed, preset } of WORLDS) assert.equal(new iso.World(seed, { preset }).digest(), nativeDigest({ seed, preset }));

  const world = new iso.World("섬", { preset: "alpine", land: 60, extent: 5000 });
  const [info, expected] = [nativeJson("info", "--code", world.code), nativeJson("sample", "-250.5", "120", "--code", world.code)];
  assert.deepEqual([world.params, Object.values(world.spawn())], [info.parameters, info.spawn_m]);
  const { height, heightSteps, heightU16, biome, moisture, temperature, water } = world.sample(-250.5, 120);
  const { grass, rock, sand, snow, forest } = world.cover(-250.5, 120);
  const sample = { height_m: height, height_steps: heightSteps, height_u16: heightU16, biome, moisture, temperature, water_m: water };
  assert.deepEqual({ ...sample, paint: [grass, rock, sand, snow], forest, road: 0 }, expected);

  const grid = { size: [67, 45], region: [-2000, -1500, 4000, 3000] };
  const exported = (layer, name) => {
    native("export", "--code", world.code, "--layer", layer, "--size", "67x45", "--region", String(grid.region), "-o", join(project, name));
    return readFileSync(join(project, name));
  };
  for (const layer of ["height", "fbm"]) assert.ok(exported(layer, "a.r16").equals(Buffer.from(world.fill(layer, grid).buffer)), layer);
  for (const layer of ["map", "normal", "splat"]) {
    assert.ok(PNG.sync.read(exported(layer, "a.png")).data.equals(Buffer.from(world.fill(layer, grid).buffer)), layer);
  }
  const mesh = world.mesh({ size: 3, region: [-250.5, 120, 10, 10] });
  const [x, y] = [-250.5, 120].map((metres) => (Math.round((metres * 2 ** 21) / 5000) * 5000) / 2 ** 21);
  assert.deepEqual([mesh.origin, mesh.positions[1], mesh.indices.length], [{ x, y }, Math.fround(height), 24]);
  assert.ok(Math.abs(Math.hypot(...world.normal(-250.5, 120)) - 1) < 1e-5 && world.slope(-250.5, 120).steepest >= 0);
});

test("a wild world has the native rivers, lakes and water", () => {
  const world = new iso.World(WILD.seed, { preset: WILD.preset });
  world.prepare();
  assert.equal(world.digest(), nativeDigest(WILD));

  native("export", "--preset", "wild", "-o", join(project, "a.geojson"));
  const { features } = JSON.parse(readFileSync(join(project, "a.geojson")));
  const [rivers, lakes] = [world.rivers(), world.lakes()];
  const onThePlane = ({ x, y }) => [x, 0 - y];
  const lines = features.filter(({ properties }) => properties.kind === "river").flatMap(({ geometry }) => geometry.coordinates);
  const distinct = (points) => new Set(points.map(String));
  assert.deepEqual(distinct(rivers.flatMap(({ points }) => points.map((point) => [...onThePlane(point), point.level]))), distinct(lines));
  assert.deepEqual(
    lakes.map(({ level, rings }) => [level, rings.map((ring) => [...ring, ring[0]].map(onThePlane))]),
    features.filter(({ properties }) => properties.kind === "lake").map(({ properties, geometry }) => [properties.level_m, geometry.coordinates]),
  );

  const { x, y } = rivers[0].points[40];
  const { biome, water, height } = world.sample(x, y);
  assert.deepEqual([biome, water], ["river", nativeJson("sample", String(x), String(y), "--preset", "wild").water_m]);
  const grid = { size: 65, region: [x, y, 128, 128] };
  native("export", "--preset", "wild", "--layer", "water", "--size", "65", "--region", String(grid.region), "-o", join(project, "a.r16"));
  assert.ok(readFileSync(join(project, "a.r16")).equals(Buffer.from(world.fill("water", grid).buffer)));
  const mesh = world.mesh(grid);
  assert.ok(water > height && mesh.water[0] === Math.fround(water) && mesh.water.some(Number.isNaN));
  assert.match(new iso.World(1, { preset: "endless", rivers: 50 }).note, /no rivers/);
});

test("objects and cover are the native program's, and a game can scatter its own things", () => {
  const [world, region] = [new iso.World(1234), [1900, -4400, 300, 200]];
  native("export", "--region", String(region), "-o", join(project, "a.csv"));
  const [header, ...rows] = readFileSync(join(project, "a.csv"), "utf8").trim().split("\n");
  const objects = world.objects({ region });
  assert.ok(objects.length > 500 && String(Object.keys(objects[0])) === header);
  assert.deepEqual(objects.map((object) => String(Object.values(object))), rows);
  for (const layer of ["paint", "forest", "slope", "temperature"]) {
    native("export", "--layer", layer, "--size", "65", "-o", join(project, "a.png"));
    const { data } = PNG.sync.read(readFileSync(join(project, "a.png")));
    assert.deepEqual([...world.fill(layer, { size: 65 })], [...data].filter((_, index) => layer === "paint" || index % 4 === 0), layer);
  }
  const { paint, forest } = nativeJson("sample", "2600", "-4600");
  assert.deepEqual(Object.values(world.cover(2600, -4600)), [...paint, forest]);

  const places = world.scatter({ spacing: 12, purpose: 7, region });
  const wooded = world.scatter({ spacing: 12, purpose: 7, region, filter: (place) => place.forest > 200 });
  assert.ok(wooded.length > 20 && wooded.length < places.length);
  for (const { x, y, z, water, biome } of places) {
    const sample = world.sample(x, y);
    assert.deepEqual([z, water, biome], [sample.height, sample.water, sample.biome]);
    assert.equal(places.filter((other) => Math.hypot(other.x - x, other.y - y) < 12).length, 1);
  }
});

test("a grid of one's own heights drains over its lowest pass", () => {
  const heights = Uint16Array.from([9, 9, 9, 9, 9, 2, 5, 4, 9, 9, 9, 9], (height) => iso.SEA_LEVEL_U16 + height);
  const { directions, flow, level } = iso.drain(heights, { size: [4, 3], rain: new Uint8Array(12).fill(10) });
  assert.deepEqual([[...directions.subarray(4, 8)], flow[7], level[5]], [[8, 0, 0, 8], 30, iso.SEA_LEVEL_U16 + 5]);
  assert.throws(() => iso.drain(heights, { size: 4 }), /16/);
  assert.throws(() => iso.drain(heights, { size: 5000 }), /4,?097/);
  assert.throws(() => iso.drain([...heights], { size: [4, 3] }), /Uint16Array/);
});

test("the browser's tables read seeds and days as ours do", () => {
  for (const seed of ["４２", " ＦｏｏBar\u3000", "I\u0302LE", "\u110b\u1169늘", "ΟΔΟΣ", "İ", "ﬁ①", "\u0085a\ufeff", "-1"]) {
    assert.equal(iso.parseSeed(seed), nativeJson("info", "--seed", seed).seed, seed);
  }
  assert.equal(iso.World.daily("2026/10/2").code, nativeJson("info", "--daily", "20261002").code);
  // The same instants are in tests/all/inputs.rs.
  for (const [zone, start, before, after] of [
    [" asia/seoul ", 1_790_953_200e3, "2026-10-02", "2026-10-03"],
    [undefined, 1_790_985_600e3, "2026-10-02", "2026-10-03"],
    ["America/Sao Paulo", 1_541_300_400e3, "2018-11-03", "2018-11-04"],
    ["Pacific/Apia", 1_325_239_200e3, "2011-12-29", "2011-12-31"],
  ]) {
    assert.deepEqual([iso.dayAt(start - 1, zone), iso.dayAt(new Date(start), zone)], [before, after]);
    assert.equal(iso.nextRollover(start - 80_000e3, zone).getTime(), start);
  }
});

test("pasted codes, links and numbers name their world, and text that looks like a number gets a note", () => {
  for (const text of ['"iso-1-5kx6z7pw"', "code: iso\u20131\u20135kx6z7pw.", "\ufeffiso-1-5kx6z7pw", "https://example.com/?seed=1234&preset=alpine"]) {
    assert.equal(new iso.World(text).code, "iso-1-5kx6z7pw", text);
  }
  assert.deepEqual(["\u22125", "12\u200b34"].map((text) => new iso.World(text).seed), [2 ** 32 - 5, 1234]);
  assert.match(new iso.World("1,234").note, /read as text/);
  assert.equal(new iso.World("atoll").note, null);
});

test("bad input is refused with its cause", () => {
  const world = new iso.World();
  for (const [call, cause] of [
    [() => new iso.World(""), /empty/],
    [() => new iso.World(1.5), /whole number/],
    [() => new iso.World(null), /not a string/],
    [() => new iso.World(1, { land: 150 }), /1 to 99/],
    [() => new iso.World(1, { lands: 5 }), /unknown parameter/],
    [() => iso.World.daily("2026-02-30"), /not a date/],
    [() => iso.dayAt(0, "+09:00"), /time zone/],
    [() => iso.dayAt(0, "IST"), /time zone/],
    [() => iso.dayAt(0, "SystemV/EST5"), /time zone/],
    [() => iso.dayAt(null), /not a time/],
    [() => world.sample(null, 0), /metres/],
    [() => world.sample(1e9, 0), /out of range/],
    [() => world.objects([0, 0, 9, 9]), /give a region as/],
    [() => new iso.World(1, { preset: "endless" }).objects({ region: [0, 0, 1e6, 1e6] }), /in parts/],
    [() => world.scatter({ spacing: 0.1, purpose: 1 }), /from 1 to 8192/],
    [() => world.scatter({ spacing: 50 }), /needs a purpose/],
    [() => world.scatter(), /needs a spacing/],
    [() => world.objects({ region: { x: 0, y: 0, width: 5, height: 5 } }), /a region is/],
    [() => world.scatter({ spacing: 150, purpose: 1, region: [] }), /a region is/],
    [() => world.fill("height", { size: 2, region: 5 }), /a region is/],
    [() => world.sample("0", 0), /the text "0"/],
    [() => world.fill("relief", { size: 9 }), /unknown layer/],
    [() => world.fill("map", { size: 100_000 }), /at most/],
    [() => world.fill("map", { size: 9, window: [8, 0, 2, 1] }), /window/],
    [() => world.fill("map", { size: 9, window: [0, 0] }), /a window is/],
    [() => world.mesh(9), /give a grid as/],
    [() => iso.World.fromFile("village.json"), /a file's text/],
    [() => world.height(null, 0), /metres/],
    [() => new iso.World(world.withEdits([{ kind: "raise", at: [0, 0], radius: 9, by: 1 }]).code), /world file/],
  ]) {
    assert.throws(call, cause);
  }
});

test("a freed world says so, and what was made from it goes on working", () => {
  const world = new iso.World();
  const [ground, walker] = [world.ground(2), world.walker()];
  const height = ground.height(5, 5);
  walker.ground.free();
  assert.equal(world.walker().x, walker.x);
  world.free();
  world.free();
  assert.throws(() => world.height(0, 0), /this world has been freed/);
  assert.equal(ground.height(5, 5), height);
  assert.equal(walker.step({ heading: 0, pace: 0 }), null);
});

test("the example accepts an honest player and rejects a cheat", () => {
  copyFileSync(join(ROOT, "examples/check-player.mjs"), join(project, "check-player.mjs"));
  assert.match(run("node", "check-player.mjs"), /^accepted\nrejected: wrong height/);
});

test("the package's types check a TypeScript caller", () => {
  const source = `import { World, type Point, type Stride } from "isoterra";
    import { init, type Options } from "isoterra/core";
    export const ready: Promise<Options | void> = init();
    export const inputs: [Point, Stride] = [new Float32Array(3), { heading: 0, pace: 0 }];
    const world = new World("atoll", { preset: "alpine", land: 40 });
    export const heights: Uint16Array = world.fill("height", { size: 65 });
    export const image = new ImageData(world.fill("map", { size: [4, 2] }), 4);
    export const hit: number | undefined = world.ground(2).raycast(world.walker().eye, [0, 0, 0])?.z;
    // @ts-expect-error A step needs its pace.
    world.walker().step({ heading: 90 });
    // @ts-expect-error There is no such preset.
    new World(1, { preset: "moon" });`;
  writeFileSync(join(project, "game.ts"), source);
  assert.equal(run(join(ROOT, "tests/web/node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "game.ts"), "");
});

test("compressed, the page is under 1,200 KB and the module under 450 KB", SLOW, (t) => {
  // Other pages load embed.js in place of this one's page.js and index.html, which are larger.
  const isLoaded = (name) => /\.(html|js|wasm|xz)$/.test(name) && name !== "embed.js";
  const page = readdirSync(join(ROOT, "dist"), { recursive: true }).filter(isLoaded);
  assert.ok(page.some((name) => name.endsWith(".wasm.xz")));
  // The module's wasm is inside core.js.
  for (const [folder, files, limit] of [["dist", page, 1_200_000], ["target/npm/package", ["index.js", "core.js"], 450_000]]) {
    const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(ROOT, folder, name))).length, 0);
    t.diagnostic(`${folder}: ${size} bytes`);
    assert.ok(limit / 4 < size && size < limit, `${folder} is ${size} bytes`);
  }
});
