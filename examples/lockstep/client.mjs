// A lockstep client. It is sent a share code and nothing of the map, and plays the battle that server.py has played.
//
//   npm install path/to/isoterra-0.1.0.tgz
//   node client.mjs http://127.0.0.1:8037

import { createHash } from "node:crypto";
import { World } from "isoterra";

const UNITS = 200;
const STEPS = 1000;
// Positions are whole 128ths of a metre, so that no float is rounded. A unit moves up to this far on each axis in a step.
const METRE = 128;
const PACE = 48;

/**
 * Sends an army from each start to the next one's base.
 * @param {World} world
 * @returns {string} The digest of every unit at every step.
 */
function battle(world) {
  const starts = world.starts();
  const grid = world.groundForWalkers().passability();
  const fields = starts.map((_, player) => grid.flowField(starts[(player + 1) % starts.length]));

  // Unit i is player i % players's, and they stand in rows of ten.
  const units = new Int32Array(2 * UNITS);
  for (let unit = 0; unit < UNITS; unit++) {
    const [{ x, y }, rank] = [starts[unit % starts.length], Math.floor(unit / starts.length)];
    units.set([(x + (rank % 10) - 5) * METRE, (y + Math.floor(rank / 10) - 5) * METRE], 2 * unit);
  }

  const digest = createHash("sha256");
  const paced = (/** @type {number} */ way) => Math.max(-PACE, Math.min(PACE, way));
  for (let step = 0; step < STEPS; step++) {
    for (let unit = 0; unit < UNITS; unit++) {
      const [x, y] = units.subarray(2 * unit, 2 * unit + 2);
      // The middle of the next cell, which is null once a unit has arrived.
      const next = fields[unit % starts.length].next({ x: x / METRE, y: y / METRE });
      if (next) units.set([x + paced(next.x * METRE - x), y + paced(next.y * METRE - y)], 2 * unit);
    }
    digest.update(units);
  }
  return digest.digest("hex").slice(0, 16);
}

const reply = await fetch(process.argv[2] ?? "http://127.0.0.1:8037");
const match = /** @type {{ code: string, digest: string }} */ (await reply.json());
const digest = battle(new World(match.code));
console.log(match.code, digest, digest === match.digest ? "in step" : "out of step");
process.exitCode = digest === match.digest ? 0 : 1;
