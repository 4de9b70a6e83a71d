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
