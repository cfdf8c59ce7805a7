// The front page.

import { player } from "./api.js";
import { openNewMatch } from "./name.js";
import { byId, element, onPress } from "./page.js";

onPress("invite", () => openNewMatch(false));
onPress("practise", () => openNewMatch(true));
const name = player.get()?.name;
if (name) byId("who").append("You play as ", element("bdi", {}, name), ".");
