// Values that outlast a reload.

/**
 * One value in the browser's storage. Where storage is switched off, it lasts as long as the page.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @returns {{ get: () => T | null, set: (value: T | null) => void }}
 */
export function kept(area, name) {
  const key = `isoterra.referee.1.${name}`;
  /** @type {T | null} */
  let unstored = null;
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? unstored;
      } catch {
        return unstored;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        unstored = value;
      }
    },
  };
}
