// The front page.

import { call, player } from "./api.js";
import { openMatch, openNewMatch } from "./matches.js";
import { byId, element, onPress } from "./page.js";

onPress("invite", () => openNewMatch(false));
onPress("practise", () => openNewMatch(true));
const name = player.get()?.name;
if (name) byId("who").append("You play as ", element("bdi", {}, name), ".");

const id = openMatch.get();
const state = id && (await call(`matches/${id}`).catch(() => undefined));
if (state && state.phase !== "over") Object.assign(byId("return"), { hidden: false, href: `duel.html?match=${id}` });
