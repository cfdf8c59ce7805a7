// Answers each question of tests/bindings.tsv through the JavaScript module. Bundlers' tests put this in their pages.

const checksum = (array) => new Uint8Array(array.buffer).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 0x811c9dc5);
const summary = (rows) => [rows.length, checksum(Float64Array.from(rows.flat()))];
const xyz = (point) => (point ? [point.x, point.y, point.z] : [NaN, NaN, NaN]);

function walk(world, x, y, steps) {
  const walker = world.walker({ x, y }).clone();
  let barriers = 0;
  for (let step = 0; step < steps; step++) {
    if (walker.step({ heading: Math.floor(step / 100) * 67 - 200, pace: 100 - (step % 3) })) barriers++;
  }
  return [...xyz(walker), walker.eye.z, barriers, checksum(walker.log()), ...xyz(world.replay(walker.log()))];
}

/** Says how many answers are right, and then lists the lines whose answers are wrong. */
export function check(iso, vectors) {
  let world;
  const questions = {
    hash2: (n) => [iso.hash2(...n)],
    hash_text: (_, text) => [iso.hashText(text)],
    seed: (_, text) => [iso.parseSeed(text)],
    stream: (n) => Array(3).fill(new iso.Stream(...n)).map((stream) => stream.nextU32()),
    day: ([seconds], _, zone) => iso.dayAt(1000 * seconds, zone),
    rollover: ([seconds], _, zone) => [iso.nextRollover(1000 * seconds, zone) / 1000],
    daily: (_, day) => iso.World.daily(day).code,
    world: (_, seed, options) => (world = new iso.World(seed, Object.fromEntries(new URLSearchParams(options)))).code,
    edits: (_, edits) => (world = world.withEdits(JSON.parse(edits))).digest(),
    reopen: () => iso.World.fromFile(world.toFile()).digest(),
    digest: () => world.digest(),
    spawn: () => xyz(world.spawn()).slice(0, 2),
    sample: (n) => [world.sample(...n)].flatMap((it) => [it.height, it.water ?? NaN, iso.BIOMES.indexOf(it.biome), it.moisture, it.temperature]),
    cover: (n) => Object.values(world.cover(...n)),
    normal: (n) => [0, 2, 1].map((axis) => world.normal(...n)[axis]),
    island: (n, layer) => [checksum(world.fill(layer, { size: n.slice(1, 3) }))],
    fill: (n, layer) => [checksum(world.fill(layer, { size: n.slice(1, 3), region: n.slice(3) }))],
    objects: (region) => summary(world.objects({ region }).map((it) => [it.id, iso.hashText(it.kind), ...xyz(it), it.yaw, it.size])),
    rivers: () => summary(world.rivers().flatMap(({ points }) => points.map(Object.values))),
    lakes: () => summary(world.lakes().flatMap(({ rings, level }) => rings.flat().map(({ x, y }) => [x, y, level]))),
    ground: ([spacing, x, y]) => [world.ground(spacing).height(x, y), world.ground(spacing).waterDepth(x, y)],
    range: ([spacing, ...region]) => Object.values(world.ground(spacing).heightRange({ region })),
    ray: ([spacing, ...ends]) => xyz(world.ground(spacing).raycast(ends.slice(0, 3), ends.slice(3))),
    walk: (n) => walk(world, ...n),
  };
  const lines = vectors.split("\n").filter((line) => /^\w/.test(line));
  const wrong = lines.filter((line) => {
    const [question, ...words] = line.split("\t");
    const expected = words.pop();
    const found = questions[question](words.map(Number), ...words);
    return typeof found === "string" ? found !== expected : String(found) !== String(expected.split(" ").map(Number));
  });
  return [`${lines.length - wrong.length} right`, ...wrong].join("\n");
}
