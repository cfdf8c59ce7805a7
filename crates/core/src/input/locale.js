// The browser's Unicode and time zone tables, for locale.rs.

/**
 * @param {string} text
 * @returns {string}
 */
export function nfkc(text) {
  return text.normalize("NFKC");
}

/**
 * @param {string} timeZone
 * @returns {Intl.DateTimeFormat}
 */
function calendar(timeZone) {
  return new Intl.DateTimeFormat("en-US", { timeZone, year: "numeric", month: "numeric", day: "numeric" });
}

/**
 * @param {string} name
 * @returns {string | undefined} The name in its proper case, if it is an IANA zone.
 */
export function zoneName(name) {
  // Intl also takes offsets such as +09:00, and ambiguous names such as IST. The IANA database does not.
  const isShort = name.length === 3 && !/CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET/i.test(name);
  if (isShort || !/^(?!systemv)[a-z]/i.test(name)) return undefined;
  try {
    const known = calendar(name).resolvedOptions().timeZone;
    return known.toLowerCase() === name.toLowerCase() ? known : name;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} zone
 * @param {number} seconds Since 1970.
 * @returns {number} The date there, as the digits YYYYMMDD.
 */
export function dateAt(zone, seconds) {
  const parts = calendar(zone).formatToParts(seconds * 1000);
  const part = (/** @type {string} */ type) => Number(parts.find((each) => each.type === type)?.value);
  return part("year") * 10000 + part("month") * 100 + part("day");
}
