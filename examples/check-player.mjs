// A game server checks what a player reported against the day's world, with no GPU.
//
//   npm install path/to/isoterra-0.1.0.tgz
//   node check-player.mjs '{"day":"2026-10-02","spawn":{"x":0,"y":0},"steps":[{"x":0,"y":0,"heightSteps":0}]}'
//
// With no argument it plays an honest player and a cheat.

import { createHmac } from "node:crypto";
import { World, dayAt } from "isoterra";

/** @typedef {{ day: string, spawn: { x: number, y: number }, steps: { x: number, y: number, heightSteps: number }[] }} Report */

const GAME = "castaway";
const ZONE = "Asia/Seoul";

/**
 * Anyone can work out tomorrow's public seed. With a secret only the server can, and it hands out
 * `world.code` when the day begins.
 * @param {string} day
 * @param {string | undefined} secret
 * @returns {World}
 */
function worldOf(day, secret) {
  const text = `${GAME} ${day}`;
  return new World(secret ? createHmac("sha256", secret).update(text).digest().readUInt32BE() : text);
}

/**
 * Heights are integers, so there is no tolerance to hide in.
 * @param {World} world
 * @param {Report} report
 * @returns {string[]} What is wrong with it.
 */
function faults(world, { spawn, steps }) {
  const start = world.spawn();
  const wrong = steps.filter(({ x, y, heightSteps }) => world.sample(x, y).heightSteps !== heightSteps);
  return [
    ...(start?.x === spawn.x && start?.y === spawn.y ? [] : ["wrong spawn point"]),
    ...wrong.map(({ x, y }) => `wrong height at ${x}, ${y}`),
  ];
}

/**
 * @param {Report} report
 * @returns {boolean} Whether it is accepted.
 */
function judge(report) {
  const found = faults(worldOf(report.day, process.env.SEED_SECRET), report);
  console.log(found.length ? `rejected: ${found.join("; ")}` : "accepted");
  return found.length === 0;
}

if (process.argv[2]) {
  process.exitCode = judge(JSON.parse(process.argv[2])) ? 0 : 1;
} else {
  const day = dayAt(Date.now(), ZONE);
  const world = worldOf(day, process.env.SEED_SECRET);
  const spawn = world.spawn() ?? { x: 0, y: 0 };
  const steps = [0, 10, 20].map((east) => ({ ...spawn, x: spawn.x + east, ...world.sample(spawn.x + east, spawn.y) }));
  judge({ day, spawn, steps });
  judge({ day, spawn, steps: [{ ...steps[1], heightSteps: steps[1].heightSteps + 1 }] });
}
