// Draws labelled pins and circles on the island, on the map and in 3D.

import { byId, element } from "./page.js";

/** @typedef {import("./routes.js").Place} Place */
/** @typedef {{ at: Place, kind: string, label?: string, radius?: number }} Pin `kind` is a class in games.css. */

const SVG = "http://www.w3.org/2000/svg";
/** The straight pieces of a circle. */
const SIDES = 48;

/**
 * The places that a pin is drawn from: its own, and then those around its circle.
 * @param {Pin} pin
 * @returns {[number, number][]}
 */
function placesOf({ at: { x, y }, radius = 0 }) {
  const angles = Array.from({ length: radius ? SIDES + 1 : 0 }, (_, side) => (2 * Math.PI * side) / SIDES);
  return [[x, y], ...angles.map((angle) => /** @type {[number, number]} */ ([x + radius * Math.cos(angle), y + radius * Math.sin(angle)]))];
}

/**
 * @param {string} kind
 * @param {import("./viewer/embed.js").Spots} spots The line is broken at any that is behind the eye.
 */
function outline(kind, spots) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("class", kind);
  path.setAttribute("d", spots.map((spot, index) => (spot ? `${spots[index - 1] ? "L" : "M"}${spot}` : "")).join(""));
  return path;
}

/**
 * @param {import("./viewer/embed.js").Embedded} viewer
 * @returns {(pins: Pin[]) => void} Shows these pins in place of the last.
 */
export function connectPins(viewer) {
  const circles = document.createElementNS(SVG, "svg");
  circles.setAttribute("viewBox", "0 0 1 1");
  circles.setAttribute("preserveAspectRatio", "none");
  const layer = element("div", { id: "pins" });
  byId("marks").before(layer);

  return (pins) => {
    const places = pins.map(placesOf);
    viewer.follow(places.flat(), (spots) => {
      const left = [...spots];
      circles.replaceChildren();
      layer.replaceChildren(circles);
      for (const [index, { kind, label }] of pins.entries()) {
        const [middle, ...around] = left.splice(0, places[index].length);
        if (around.length) circles.append(outline("under", around), outline(kind, around));
        if (!middle || !label) continue;
        const pin = layer.appendChild(element("div", { className: `pin ${kind}` }, label));
        Object.assign(pin.style, { left: `${100 * middle[0]}%`, top: `${100 * middle[1]}%` });
      }
    });
  };
}
