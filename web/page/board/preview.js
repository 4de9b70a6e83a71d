// Lines of moves that show on the board while the pointer or the focus is on them.

import { extended, mover } from "../game/line.js";
import { moveText } from "../text/words.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { stonesOf } from "./scene.js";

/** @type {{line: Line, moves: Move[]} | null} */
let shown = null;

/** @param {typeof shown} line */
export function preview(line) {
  shown = line;
  redraw();
}

export const isPreviewing = () => shown !== null;

export const previewScene = () => shown && stonesOf(extended(shown.line, shown.moves), shown.line.moves.length);

/** What makes an element show those moves. @param {Line} line @param {Move[]} moves */
export const previewing = (line, moves) => ({
  // A move and not an entry: a list that changes under a resting pointer shows nothing.
  onpointermove(/** @type {PointerEvent} */ event) {
    event.stopPropagation();
    if (event.pointerType === "mouse") preview({ line, moves });
  },
  onpointerleave: () => preview(null),
  onfocus: (/** @type {any} */ event) => void (event.target.matches(":focus-visible") && preview({ line, moves })),
  onblur: () => preview(null),
});

/** The moves as buttons, each for the line as far as itself.
 * @param {Line} line @param {Move[]} moves @param {(moves: Move[]) => unknown} choose */
export const moveButtons = (line, moves, choose) =>
  h(
    "div",
    { class: "pv" },
    moves.map((move, index) =>
      h(
        "button",
        {
          class: `player point ${mover(line.start, line.moves.length + index + 1)}`,
          tabindex: -1,
          onclick: () => void choose(moves.slice(0, index + 1)),
          ...previewing(line, moves.slice(0, index + 1)),
        },
        moveText(move),
      ),
    ),
  );
