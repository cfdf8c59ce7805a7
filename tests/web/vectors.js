// Answers each question of tests/bindings.tsv through the JavaScript module. Bundlers' tests put this in their pages.

const checksum = (array) => new Uint8Array(array.buffer).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 0x811c9dc5);
const summary = (rows) => [rows.length, checksum(Float64Array.from(rows.flat()))];
const xyz = (point) => (point ? [point.x, point.y, point.z] : [NaN, NaN, NaN]);

/** A log's version is its fifth byte, and it ends in the low half of its 64-bit FNV-1a. */
export function asVersion1(log) {
  const old = Uint8Array.from(log, (byte, index) => (index === 4 ? 1 : byte));
  const hash = old.subarray(0, -4).reduce((hash, byte) => Math.imul(hash ^ byte, 0x1b3), 0x84222325);
  new DataView(old.buffer).setInt32(old.length - 4, hash, true);
  return old;
}

function walk(world, x, y, steps, restamp = (log) => log) {
  const walker = world.replay(restamp(world.walker({ x, y }).log())).clone();
  let barriers = 0;
  for (let step = 0; step < steps; step++) {
    if (walker.step({ heading: Math.floor(step / 100) * 67 - 200, pace: 100 - (step % 3) })) barriers++;
  }
  return [...xyz(walker), walker.eye.z, barriers, checksum(walker.log()), ...xyz(world.replay(walker.log()))];
}

function logged(iso, world, x, y, steps) {
  const walker = world.walker({ x, y });
  for (let step = 0; step < steps; step++) walker.step({ heading: Math.floor(step / 100) * 67 - 200, pace: 100 - (step % 3) });
  const log = iso.readWalkLog(walker.log());
  return [iso.hashText(log.code), log.start.x, log.start.y, log.steps, ...summary(log.strides().map(Object.values))];
}

function live(iso, world, x, y, ticks) {
  const planted = world.ecosystem().clone();
  const [cells, events] = [planted.tend("plant", x, y), planted.advance(ticks)];
  const it = iso.Ecosystem.fromBytes(planted.toBytes());
  const { day, minute, season, isNight, warmth, wind } = it.weather();
  const census = Object.values(it.census()).flatMap((count) => (typeof count === "number" ? count : [count.cells, count.room]));
  const number = (value) => (typeof value === "string" ? ["bare", "grass", "shrubs", "trees", "old trees"].indexOf(value) : +value);
  const parcels = summary(it.parcels().map((parcel) => Object.values(parcel).map(number)));
  const weather = [day, minute, iso.hashText(season), +isNight, warmth, ...wind];
  const names = [it.code, it.digest()].map(iso.hashText);
  return [cells, ...Object.values(events), it.tick, ...names, ...weather, ...census, it.parcel(x, y).growth, ...parcels];
}

const mesh = ({ origin, ...arrays }) => [origin.x, origin.y, ...Object.values(arrays).map(checksum)];

function drain(iso, world, width, height, hasRain) {
  const size = [width, height];
  const [heights, rain] = ["height", "moisture"].map((layer) => world.fill(layer, { size }));
  return Object.values(iso.drain(heights, { size, rain: hasRain ? rain : undefined })).map(checksum);
}

function scatter(iso, world, spacing, purpose, ...region) {
  const row = (it) => [it.id, ...xyz(it), it.yaw, it.roll, world.biomes.indexOf(it.biome), it.forest, (it.water ?? it.z) - it.z];
  return summary(world.scatter({ spacing, purpose, region }).map(row));
}

function sight(world, spacing, ...ends) {
  const ground = world.ground(spacing, { cacheBytes: 1 << 20 });
  return [+ground.lineOfSight(ends.slice(0, 3), ends.slice(3)), ground.spacing];
}

function grid(world, words) {
  const [x, y, width, height, spacing, slope, wading, radius, objects] = words.split(" ").map(Number);
  const mover = { slope, wading, radius, objects: objects === 1 };
  return world.groundForWalkers().passability({ region: [x, y, width, height], spacing: spacing || undefined, mover });
}

const parts = (grid, at) => [grid.origin.x, grid.origin.y, grid.spacing, ...grid.size, checksum(grid.parts()), grid.part(at)];

function route(grid, from, to) {
  grid.prepare();
  const it = grid.route(from, to);
  return [+grid.connects(from, to), ...(it ? [it.length, it.seconds, it.cost, ...summary(it.points.map(xyz))] : [])];
}

const flow = (field, at) => [field.cost(at) ?? NaN, ...xyz(field.next(at)).slice(0, 2), field.stride(at)?.heading ?? NaN];

function follow(ground, from, to) {
  const it = ground.route(from, to);
  const [walker, follower] = [ground.walker(from), it.follower()];
  let steps = 0;
  for (let stride; (stride = follower.stride(walker)); steps++) walker.step(stride);
  return [it.cost, steps, ...xyz(walker)];
}

function dig(world, edits, x, y) {
  const ground = world.groundForWalkers();
  return [ground.height(x, y), ground.forWorld(world.withEdits(JSON.parse(edits))).height(x, y)];
}

/** Says how many answers are right, and then lists the lines whose answers are wrong. */
export function check(iso, vectors) {
  let world;
  const open = (seed, recipe, set, images) => (world = new iso.World(seed, { recipe, set: Object.fromEntries(set.split(";").map((pair) => pair.split("="))), images })).digest();
  const questions = {
    hash2: (n) => [iso.hash2(...n)],
    hash_text: (_, text) => [iso.hashText(text)],
    seed: (_, text) => [iso.parseSeed(text)],
    stream: (n) => Array(3).fill(new iso.Stream(...n)).map((stream) => stream.nextU32()),
    day: ([seconds], _, zone) => iso.dayAt(1000 * seconds, zone),
    rollover: ([seconds], _, zone) => [iso.nextRollover(1000 * seconds, zone) / 1000],
    daily: (_, day) => iso.World.daily(day).code,
    world: (_, seed, options) => (world = new iso.World(seed, Object.fromEntries(new URLSearchParams(options)))).code,
    recipe: (_, seed, recipe, set) => open(seed, recipe, set),
    image([, , , , columns, rows, unit], seed, recipe, set, name) {
      const values = Array.from({ length: columns * rows }, (_, index) => (index % 11 === 5 ? NaN : ((index * index) % 64) * unit));
      return open(seed, recipe, set, { [name]: { size: [columns, rows], values } });
    },
    unpack: () => (world = iso.World.fromBytes(world.toBytes())).digest(),
    edits: (_, edits) => (world = iso.World.fromFile(`{"format_version":1,"code":"${world.code}","edits":${edits}}`)).digest(),
    edits_2: (_, edits) => (world = world.withEdits(JSON.parse(edits))).digest(),
    reopen: () => iso.World.fromFile(world.toFile()).digest(),
    digest: () => world.digest(),
    spawn: () => xyz(world.spawn()).slice(0, 2),
    sample: (n) => [world.sample(...n)].flatMap((it) => [it.height, it.water ?? NaN, world.biomes.indexOf(it.biome), it.moisture, it.temperature]),
    own: ([, x, y], layer) => [world.mask(layer, x, y), iso.hashText(world.sample(x, y).biome)],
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
    walk: (n) => walk(world, ...n, asVersion1),
    walk_2: (n) => walk(world, ...n),
    parts: (n, words) => parts(grid(world, words), n.slice(1)),
    route: (n, words) => route(grid(world, words), n.slice(1, 3), n.slice(3)),
    flow: (n, words) => flow(grid(world, words).flowField(n.slice(1, 3)), n.slice(3)),
    sites: ([, count, radius], words, _, __, near) => summary(grid(world, words).sites({ count, radius, near: near === "any" ? undefined : near }).map(xyz)),
    follow: ([x, y, ...to]) => follow(world.groundForWalkers(), { x, y }, to),
    dig: ([, x, y], edits) => dig(world, edits, x, y),
    starts: () => summary(world.starts().map(xyz)),
    roads: () => summary(world.roads().flatMap((line, road) => line.map((at) => [road, ...xyz(at)]))),
    below: ([seed, purpose, bound]) => Array(3).fill(new iso.Stream(seed, purpose)).map((stream) => stream.below(bound)),
    note: (_, seed) => new iso.World(seed).note ?? "none",
    id: () => world.id,
    code: () => world.code,
    param: (_, name) => [world.params[name]],
    fact: (_, name) => [world.facts()[name]],
    landmarks: () => ["peak_at_m", "flat_site_at_m", "bay_at_m"].flatMap((name) => world.facts()[name] ?? [NaN, NaN]),
    height: (n) => [world.height(...n)],
    slope: (n) => Object.values(world.slope(...n)),
    window: (n, layer) => [checksum(world.fill(layer, { size: n.slice(1, 3), window: n.slice(3) }))],
    mesh: (n) => mesh(world.mesh({ size: n.slice(0, 2), region: n.slice(2) })),
    collider: ([spacing, ...region]) => mesh(world.ground(spacing).mesh({ region })),
    drain: (n) => drain(iso, world, ...n),
    solid: (region) => summary(world.objects({ region }).map(iso.solidRadius)),
    scatter: (n) => scatter(iso, world, ...n),
    mouths: () => summary(world.rivers().map(({ mouth }) => iso.hashText(mouth))),
    sight: (n) => sight(world, ...n),
    logged: (n) => logged(iso, world, ...n),
    live: (n) => live(iso, world, ...n),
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
