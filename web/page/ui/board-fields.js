// The rule and the size of the next game.

import { engine } from "../engine/channels.js";
import { change, settings } from "../settings.js";
import { t, translated } from "../text/language.js";
import { choice, field, select } from "./controls.js";
import { h } from "./dom.js";

/** @returns {[string, string][]} */
export const ruleOptions = () => (engine.facts?.rules ?? []).map((rule) => [rule, translated(rule)]);

export function boardFields() {
  const [least, most] = engine.facts?.sides ?? [0, 0];
  /** @type {[number, string][]} */
  const sides = Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);
  // Most boards are square, so the height follows the width.
  return h(
    "div",
    { class: "row form board-fields" },
    choice(t("rule"), "rule", ruleOptions()),
    field(
      t("width"),
      select(settings.width, sides, (width) => change({ width, height: width })),
    ),
    choice(t("height"), "height", sides),
  );
}
