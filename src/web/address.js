// Keeps the address bar true to the screen, without changing it more often than browsers allow.

/** Safari throws after 100 changes in 10 s. This many may come at once, and one more each `REFILL` ms. */
const BURST = 20;
const REFILL = 500;

/**
 * @param {import("./view.js").View} view
 * @returns {URL} The page's address for a view.
 */
export function linkTo(view) {
  // A last full stop is escaped, or it could be taken for the end of a sentence.
  return new URL(`?${new URLSearchParams(view.link)}`.replace(/\.$/, "%2E"), location.href);
}

/** @returns {string[]} The address's keys and values in turn. */
export function query() {
  return [...new URLSearchParams(location.search)].flat();
}

/**
 * @param {import("./view.js").Send} send
 * @returns {(view: import("./view.js").View) => void} Shows a view's link.
 */
export function connectAddress(send) {
  /** The step that the current entry of the history stands for. */
  let entry = 0;
  /** The time until which the changes so far have used up the allowance. */
  let spentUntil = 0;
  let timer = 0;

  /** @param {import("./view.js").View} view */
  function write(view) {
    const link = linkTo(view);
    if (link.search !== location.search) {
      spentUntil = Math.max(spentUntil, performance.now()) + REFILL;
      history[view.step === entry ? "replaceState" : "pushState"](null, "", link);
    }
    entry = view.step;
  }

  addEventListener("popstate", () => {
    clearTimeout(timer);
    send("link", ...query());
  });
  return (view) => {
    clearTimeout(timer);
    const wait = spentUntil - BURST * REFILL - performance.now();
    if (wait > 0) timer = window.setTimeout(write, wait, view);
    else write(view);
  };
}
