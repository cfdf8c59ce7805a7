// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function input(id) {
  return find(`#${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Shows text in an element, or hides the element if there is none.
 * @param {string} id
 * @param {string | null | undefined | false} text
 */
export function say(id, text) {
  const element = find(`#${id}`);
  if (element.textContent !== (text || "")) element.textContent = text || "";
  if (element.hidden !== !text) element.hidden = !text;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Uint8Array} pixels The RGBA rows of a square, whose size it takes.
 */
export function paint(canvas, pixels) {
  canvas.width = canvas.height = Math.sqrt(pixels.length / 4);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), canvas.width), 0, 0);
}

/**
 * @param {[string, number[]]} biome Its name, and its red, green and blue.
 * @returns {HTMLElement}
 */
export function legendEntry([name, rgb]) {
  return make("li", { style: `--colour: rgb(${rgb.join(" ")})` }, name);
}
