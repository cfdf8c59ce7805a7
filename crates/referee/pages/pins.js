// Draws labelled pins and circles on the island, on the map and in 3D, and lays a picture on the map.

import { byId, element } from "./page.js";

/** @typedef {import("./routes.js").Place} Place */
/** @typedef {{ at: Place, kind: string, label?: string, radius?: number }} Pin `kind` is a class in games.css. */

/** @typedef {{ picture: HTMLElement, corners: Place[] }} Overlay It lies on the map, from north-west to south-east. */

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
 * @param {HTMLElement} target
 * @param {Record<string, number>} shares Of the view's width or height, by the name of a CSS property.
 */
function place(target, shares) {
  for (const [property, share] of Object.entries(shares)) target.style.setProperty(property, `${100 * share}%`);
}

/**
 * @param {import("./viewer/embed.js").Embedded} viewer
 * @returns {(pins: Pin[], overlay?: Overlay) => void} Shows these in place of the last.
 */
export function connectPins(viewer) {
  const circles = document.createElementNS(SVG, "svg");
  circles.setAttribute("viewBox", "0 0 1 1");
  circles.setAttribute("preserveAspectRatio", "none");
  const layer = element("div", { id: "pins" });
  byId("marks").before(layer);

  return (pins, overlay) => {
    const places = pins.map(placesOf);
    const corners = (overlay?.corners ?? []).flatMap((at) => placesOf({ at, kind: "corner" }));
    if (overlay && !overlay.picture.isConnected) layer.before(overlay.picture);
    viewer.follow([...corners, ...places.flat()], (spots) => {
      const left = [...spots];
      const [from, to] = left.splice(0, corners.length);
      if (overlay && from && to) place(overlay.picture, { left: from[0], top: from[1], width: to[0] - from[0], height: to[1] - from[1] });
      circles.replaceChildren();
      layer.replaceChildren(circles);
      for (const [index, { kind, label }] of pins.entries()) {
        const [middle, ...around] = left.splice(0, places[index].length);
        if (around.length) circles.append(outline("under", around), outline(kind, around));
        if (!middle || !label) continue;
        place(layer.appendChild(element("div", { className: `pin ${kind}` }, label)), { left: middle[0], top: middle[1] });
      }
    });
  };
}
