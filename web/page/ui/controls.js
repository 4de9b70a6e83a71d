// Buttons and form fields.

import { currentJob, stopJob } from "../engine/job.js";
import { change, settings } from "../settings.js";
import { t } from "../text/language.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */
/** @typedef {Record<string, unknown>} Props */

/** @param {Child} label @param {() => unknown} action @param {Props} [props] */
export const button = (label, action, props) =>
  h("button", { type: "button", class: "button", onclick: () => void action(), ...props }, label);

/** The one thing that most users want next. @type {typeof button} */
export const primary = (label, action, props) => button(label, action, { class: "button primary", ...props });

/** @param {import("./icons.js").Icon} name @param {string} label @param {() => unknown} action @param {Props} [props] */
export const iconButton = (name, label, action, props) =>
  button(icon(name), action, { class: "tool", "aria-label": label, title: label, ...props });

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Child} text */
export const remark = (text) => h("p", { class: "remark" }, text);

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} value @param {(value: string) => unknown} set @param {Props} [props] */
export const input = (value, set, props) =>
  h("input", { value, oninput: (/** @type {any} */ event) => void set(event.target.value), ...props });

/** @template T @param {T} value @param {[T, string][]} options @param {(value: T) => unknown} set @param {Props} [props] */
export const select = (value, options, set, props) =>
  h(
    "select",
    {
      key: options.join(),
      value: String(value),
      oninput: (/** @type {any} */ event) => void set(options[event.target.selectedIndex][0]),
      ...props,
    },
    options.map(([option, label]) => h("option", { value: String(option) }, label)),
  );

/** @template T @param {string} label @param {T} value @param {[T, Child][]} options @param {(value: T) => unknown} set */
export const segments = (label, value, options, set) =>
  h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    options.map(([option, text]) => button(text, () => set(option), { class: null, "aria-pressed": option === value })),
  );

/** A list that sets one setting.
 * @template {keyof typeof settings} Name
 * @param {string} label @param {Name} name @param {[(typeof settings)[Name], string][]} options */
export const choice = (label, name, options) =>
  field(
    label,
    select(settings[name], options, (value) => change({ [name]: value })),
  );

/** @param {string} label @param {"engine" | "numbers" | "threats" | "hints" | "confirm"} name */
export const toggle = (label, name) =>
  h(
    "label",
    { class: "toggle" },
    h("input", {
      type: "checkbox",
      role: "switch",
      checked: settings[name],
      oninput: () => change({ [name]: !settings[name] }),
    }),
    h("span", {}, label),
  );

/** How far the job is, if it is of one of these kinds. @param {string} label @param {(keyof Messages)[]} kinds */
export function jobProgress(label, ...kinds) {
  const job = currentJob();
  if (!job || !kinds.includes(job.kind)) return null;
  const share = job.progress ? { value: job.progress.done / job.progress.total } : {};
  return h("div", { class: "working" }, h("label", {}, label, h("progress", share)), button(t("stop"), stopJob));
}
