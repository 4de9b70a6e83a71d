// Choosing the terms of a game.

import { engine } from "../engine/channels.js";
import { currentLine, game, usualStart } from "../game/current.js";
import { beginGame } from "../game/playing.js";
import { ROOT } from "../game/tree.js";
import { change, settings } from "../settings.js";
import { t } from "../text/language.js";
import { openingRuleText } from "../text/words.js";
import { boardFields } from "../ui/board-fields.js";
import { button, choice, field, input, primary, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const CLOCKS = ["1m+1s", "3m+2s", "5m+3s", "10m+5s", "30m+30s"];

/** @param {Line} line @param {string} openingRule */
function start(line, openingRule) {
  const { seat, level, clock } = settings;
  const isFirst = seat === "random" ? Math.random() < 0.5 : seat === "first";
  const people = seat === "both" ? [true, true] : [isFirst, !isFirst];
  return beginGame({ line, people, level, clock: clock || null, opening_rule: openingRule || null });
}

export const startGame = () => start({ start: usualStart(), moves: [] }, settings.openingRule);

/** A renju opening brings its rule with it. @param {string} openingRule */
function chooseOpeningRule(openingRule) {
  const rule = engine.facts?.opening_rules.find(({ name }) => name === openingRule)?.rule;
  change({ openingRule, rule: rule ?? settings.rule });
}

export function playForm() {
  const openingRules = (engine.facts?.opening_rules ?? []).map(({ name }) => name).sort();
  const { black, white } = game.tree.header.start;
  return [
    field(
      t("level", { level: settings.level }),
      input(String(settings.level), (level) => change({ level: Number(level) }), { type: "range", min: 1, max: 10 }),
    ),
    h(
      "div",
      { class: "row form" },
      choice(t("youPlay"), "seat", [
        ["first", t("firstSeat")],
        ["second", t("secondSeat")],
        ["random", t("randomSeat")],
        ["both", t("bothSeats")],
      ]),
      choice(t("clock"), "clock", [
        ["", t("none")],
        ...CLOCKS.map(
          (clock) => /** @type {[string, string]} */ ([clock, clock.replace(/[ms]/g, " ").replace("+", "+ ")]),
        ),
      ]),
    ),
    boardFields(),
    field(
      t("openingRule"),
      select(
        settings.openingRule,
        [
          ["", t("none")],
          ...openingRules.map((name) => /** @type {[string, string]} */ ([name, openingRuleText(name)])),
        ],
        chooseOpeningRule,
      ),
    ),
    row(
      primary(t("startGame"), startGame),
      (game.at !== ROOT || black.length + white.length > 0) &&
        button(t("playFromHere"), () => start(currentLine(), "")),
    ),
  ];
}
