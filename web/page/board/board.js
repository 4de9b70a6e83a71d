// The board that takes input. A grid of cells lies over its picture, for the pointer, the keyboard
// and screen readers alike.

import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { h, memoised } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { MARGIN, PITCH, boardPicture, placeOf, pointAt, upTo } from "./picture.js";

/** @import {Scene} from "./picture.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The keyboard's point. */
let cursor = "h8";
/** The point under the mouse, or the one that a first tap has aimed at. */
let aim = "";

/** @param {string} point */
function aimAt(point) {
  if (aim !== point) redraw();
  aim = point;
}

/** @param {Event} event */
const pointOf = (event) => /** @type {HTMLElement} */ (event.target).dataset.cell ?? "";

/** What a screen reader says of each point, besides its name. @param {Scene} scene */
function descriptions({ stones, fouls = [], hints = [], labels = [], marks = [] }) {
  /** @type {Record<string, string>} */
  const words = {};
  const add = (/** @type {string} */ point, /** @type {string} */ text) =>
    (words[point] = `${words[point] ?? ""}, ${text}`);
  for (const { point, color, number } of stones) add(point, `${t(color)} ${number ?? ""}`.trim());
  for (const point of fouls) add(point, t("foul"));
  for (const { point, text } of hints) add(point, text);
  for (const [point, text] of labels) add(point, text);
  for (const [point, shape] of marks) add(point, t(/** @type {"cross"} */ (shape)));
  return words;
}

/** @param {number} row @param {string} focused @param {number} width @param {string[]} words */
const rowOfCells = (row, focused, width, ...words) =>
  h(
    "div",
    { role: "row" },
    upTo(width).map((column) => {
      const point = pointAt(column, row);
      return h("div", {
        id: `cell-${point}`,
        role: "gridcell",
        "data-cell": point,
        class: point === focused ? "cursor" : null,
        "aria-label": point + words[column],
      });
    }),
  );
/** A move changes few of the rows. @type {(typeof rowOfCells)[]} */
const ROWS = [];

/** @param {Scene} scene @param {Color | null} hand The colour that a click places. @param {(point: string) => unknown} pick */
export function board(scene, hand, pick) {
  const [width, height] = scene.size;
  /** @param {number[]} by */
  function moveCursor(by) {
    const [column, row] = placeOf(cursor).map((line, axis) =>
      Math.min(Math.max(line + by[axis], 0), scene.size[axis] - 1),
    );
    cursor = pointAt(column, row);
  }
  moveCursor([0, 0]);

  /** @param {PointerEvent} event */
  function onclick(event) {
    const point = pointOf(event);
    if (!point) return;
    if (settings.confirm && aim !== point) return aimAt(point);
    [cursor, aim] = [point, ""];
    pick(point);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key in ARROWS) moveCursor(ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") pick(cursor);
    else return;
    event.preventDefault();
  }

  const words = descriptions(scene);
  const line = (/** @type {number} */ row) =>
    (ROWS[row] ??= memoised(rowOfCells))(
      row,
      placeOf(cursor)[1] === row ? cursor : "",
      width,
      ...upTo(width).map((column) => words[pointAt(column, row)] ?? ""),
    );
  const isFree =
    aim &&
    !scene.stones.some(({ point }) => point === aim) &&
    placeOf(aim).every((line, axis) => line < scene.size[axis]);
  const inset = [height, width].map((side) => `${(100 * (MARGIN - PITCH / 2)) / ((side - 1) * PITCH + 2 * MARGIN)}%`);
  return h(
    "div",
    { class: "board" },
    boardPicture({ ...scene, ghost: hand && isFree ? { point: aim, color: hand } : undefined }),
    h(
      "div",
      {
        class: "cells",
        role: "grid",
        tabindex: 0,
        "aria-label": t("board"),
        "aria-activedescendant": `cell-${cursor}`,
        style: `inset: ${inset.join(" ")}`,
        onclick,
        onkeydown,
        // After a click the arrow keys go on stepping through the game, so the grid takes no focus.
        onmousedown(/** @type {Event} */ event) {
          event.preventDefault();
          /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
        },
        onpointermove: (/** @type {PointerEvent} */ event) =>
          void (event.pointerType === "mouse" && aimAt(pointOf(event))),
        onpointerleave: (/** @type {PointerEvent} */ event) => void (event.pointerType === "mouse" && aimAt("")),
      },
      upTo(height).reverse().map(line),
    ),
  );
}

/** The picture's width over its height. @param {[number, number]} size */
export const aspect = (size) =>
  size.map((side) => (side - 1) * PITCH + 2 * MARGIN).reduce((width, height) => width / height);
