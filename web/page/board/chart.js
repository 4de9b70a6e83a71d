// Black's win rate through a game, for this page and for the review's.

import { h } from "../ui/dom.js";
import { FAULTS } from "./picture.js";

/** Rounding must not pass an estimate off as a certainty. @param {number} rate @param {number | null} mate */
export const percent = (rate, mate) => `${Math.round(100 * (mate ? rate : Math.min(Math.max(rate, 0.01), 0.99)))}%`;

/** @param {MoveReview} move */
export const isFault = (move) => move.verdict in FAULTS;

/** What a move did to its player's win rate. @param {MoveReview} move */
export const changeOf = (move) =>
  move.best_win_rate === move.win_rate
    ? ""
    : `${percent(move.best_win_rate, move.best_mate)} → ${percent(move.win_rate, move.mate)}`;

/** A slider over the moves. Its keys are the page's.
 * @param {Review} review @param {number} at @param {string} label @param {(number: number) => void} go */
export function chart({ moves, forced_win }, at, label, go) {
  const [first] = moves;
  const start = first.color === "black" ? first.best_win_rate : 1 - first.best_win_rate;
  const rates = [start, ...moves.map((move) => move.black_win_rate)].map((rate) => 100 * rate);
  const across = (/** @type {number} */ number) => (100 * number) / moves.length;
  /** @param {number} number @param {string} kind */
  const pin = (number, kind) => h("i", { class: kind, style: `left: ${across(number)}%; bottom: ${rates[number]}%` });
  /** @param {PointerEvent & {currentTarget: Element}} event */
  function scrub({ buttons, clientX, currentTarget, pointerId }) {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, width } = currentTarget.getBoundingClientRect();
    go(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * moves.length));
  }
  const gap = [1, 2, 5, 10, 20, 50].find((gap) => moves.length <= 10 * gap) ?? 100;
  return h(
    "div",
    {},
    h(
      "div",
      {
        id: "chart",
        role: "slider",
        tabindex: 0,
        "aria-label": label,
        "aria-valuemin": 0,
        "aria-valuemax": moves.length,
        "aria-valuenow": at,
        onpointerdown: scrub,
        onpointermove: scrub,
      },
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("path", {
          id: "area",
          d: `M0 100${rates.map((rate, number) => `L${across(number)} ${100 - rate}`).join("")}V100Z`,
        }),
        h("path", { id: "level", d: "M0 50H100" }),
      ),
      h("div", { id: "cursor", style: `left: ${across(at)}%` }),
      h(
        "div",
        { id: "pins" },
        moves.filter(isFault).map((move) => pin(move.number, move.verdict)),
        forced_win && pin(Math.min(forced_win.number, moves.length), "win"),
      ),
    ),
    h(
      "div",
      { id: "axis", "aria-hidden": true },
      moves
        .filter((move) => move.number % gap === 0)
        .map(({ number }) => h("span", { style: `left: ${across(number)}%` }, number)),
    ),
  );
}
