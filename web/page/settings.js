// The user's choices, which the browser keeps.

const KEY = "nacre.settings";

export const settings = {
  language: "",
  /** @type {"" | "light" | "dark"} */
  theme: "",
  engine: true,
  lines: 3,
  /** For the analysis of one position; 0 for no limit. */
  seconds: 30,
  numbers: true,
  threats: true,
  hints: true,
  /** A first tap only aims, for fingers on a small board. */
  confirm: false,
  rule: "freestyle",
  width: 15,
  height: 15,
  /** The engine's defaults for these three, as they were last taken. */
  defaults: "",
  /** @type {"first" | "second" | "random" | "both"} */
  seat: "first",
  level: 4,
  clock: "",
  openingRule: "",
  reviewMs: 300,
  solveMs: 10000,
  foursOnly: false,
};

const stored = () => JSON.parse(localStorage.getItem(KEY) ?? "{}");
Object.assign(settings, stored());

/** Only the changes are written, so that tabs keep each other's. @param {Partial<typeof settings>} changes */
export function change(changes) {
  Object.assign(settings, changes);
  localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
}

/** Takes NACRE_RULE and NACRE_SIZE only when they are new, so that the user's later choice stays.
 * @param {Hello["defaults"]} given @returns {boolean} Whether it took either. */
export function takeDefaults(given) {
  const [{ rule, size }, defaults] = [given, JSON.stringify(given)];
  if (defaults === settings.defaults) return false;
  change({ defaults, ...(rule && { rule }), ...(size && { width: size[0], height: size[1] }) });
  return Boolean(rule ?? size);
}
