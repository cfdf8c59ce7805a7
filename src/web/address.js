// Keeps the address bar true to the screen, without changing it more often than browsers allow.

/** @typedef {import("./protocol.js").Panel} Panel */

/** Safari throws after 100 changes in 10 s. This many may come at once, and one more each `REFILL` ms. */
const BURST = 20;
const REFILL = 500;
/** The camera and the panel's group are written once they have been still for this many ms. */
const REST = 400;

/**
 * @param {string} fragmentKey The one key that is kept in the fragment, which no server is sent.
 * @returns {[string, string][]} The address's keys and values.
 */
export function query(fragmentKey) {
  const held = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key === fragmentKey);
  return [...new URLSearchParams(location.search), ...held];
}

/**
 * @param {import("./send.js").Send} send
 * @param {string} fragmentKey
 * @returns {{ link: () => URL, showView: (view: Panel) => void, showCamera: (camera: string | null) => void }}
 *   `link` is the address of what was last shown, whether or not it has been written yet.
 */
export function connectAddress(send, fragmentKey) {
  /** @type {Panel | undefined} */
  let view;
  let camera = new URLSearchParams(location.search).get("camera");
  /** The step that the current entry of the history stands for. */
  let entry = 0;
  /** The time until which the changes so far have used up the allowance. */
  let spentUntil = 0;
  let timer = 0;

  function link() {
    if (!view) return new URL(location.href);
    const pairs = new URLSearchParams(camera ? [...view.link, ["camera", camera]] : view.link);
    const fragment = pairs.has(fragmentKey) ? `#${fragmentKey}=${pairs.get(fragmentKey)}` : "";
    pairs.delete(fragmentKey);
    // A last full stop is escaped, or it could be taken for the end of a sentence.
    return new URL(`?${pairs}`.replace(/\.$/, "%2E") + fragment, location.href);
  }

  function write() {
    const step = view?.step ?? entry;
    const isSameAddress = link().href === location.href;
    if (!isSameAddress || JSON.stringify(view?.bookmark ?? null) !== JSON.stringify(history.state)) {
      spentUntil = Math.max(spentUntil, performance.now()) + REFILL;
      history[step === entry || isSameAddress ? "replaceState" : "pushState"](view?.bookmark ?? history.state, "", link());
    }
    entry = step;
  }

  /** @param {number} least The wait in ms, if the allowance asks for no longer one. */
  function writeAfter(least) {
    clearTimeout(timer);
    const wait = Math.max(least, spentUntil - BURST * REFILL - performance.now());
    if (wait > 0) timer = window.setTimeout(write, wait);
    else write();
  }

  addEventListener("popstate", () => {
    clearTimeout(timer);
    send({ link: [query(fragmentKey), history.state ?? {}] });
  });
  return {
    link,
    showView(next) {
      const isOnlyNewGroup = view?.step === next.step && view.bookmark.group !== next.bookmark.group;
      view = next;
      writeAfter(isOnlyNewGroup ? REST : 0);
    },
    showCamera(next) {
      if (next === camera) return;
      camera = next;
      writeAfter(REST);
    },
  };
}
