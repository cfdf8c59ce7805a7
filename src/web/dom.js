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
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {string} type
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, type, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {import("./send.js").Send} send
 * @param {string} failure What it means if the work fails.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<unknown>} Does the work, and shows a notice if it fails.
 */
export function attempt(send, failure, work) {
  return () => work().catch((error) => send({ error: `${failure}: ${error?.message ?? "this browser did not allow it"}` }));
}

/**
 * Makes a button ask for a file, through a hidden field.
 * @param {string} buttonId
 * @param {string} fieldId
 * @param {import("./send.js").Send} send
 * @param {(file: File) => Promise<unknown>} open
 */
export function onFileChosen(buttonId, fieldId, send, open) {
  const field = input(fieldId);
  find(`#${buttonId}`).onclick = () => field.click();
  field.onchange = attempt(send, "that file was not opened", async () => {
    const [file] = field.files ?? [];
    // The same file can then be chosen again.
    field.value = "";
    if (file) await open(file);
  });
}
