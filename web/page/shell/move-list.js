// The tree of variations. A small one is shown whole. Of a large one, only the line that the user
// is in is shown, with the other moves at each step.

import { FAULTS } from "../board/picture.js";
import { game, goTo } from "../game/current.js";
import { mover } from "../game/line.js";
import { ROOT } from "../game/tree.js";
import { reviewsByNode } from "../modes/review.js";
import { language, t } from "../text/language.js";
import { endingText, moveText } from "../text/words.js";
import { h, memoised } from "../ui/dom.js";

/** @import {Children} from "../ui/dom.js" */

const MOST_SHOWN_WHOLE = 600;

let isScrollDue = false;

const describeOnce = memoised((/** @type {unknown[]} */ ..._inputs) => {
  isScrollDue = true;
  return describe();
});

export const moveList = () => describeOnce(game.tree, game.tree.revision, game.at, game.review, language());

/** Scrolls the list, but never the page, to the user's move. */
export function revealCurrentMove() {
  const [list, move] = [document.querySelector(".moves"), document.querySelector(".moves [aria-current=true]")];
  if (!isScrollDue || !list || !(move instanceof HTMLElement)) return;
  isScrollDue = false;
  list.scrollTop = move.offsetTop - (list.clientHeight - move.offsetHeight) / 2;
}

function describe() {
  const {
    tree,
    tree: { nodes, header },
    at,
  } = game;
  const reviews = reviewsByNode();

  /** @param {number} id @param {number} number */
  function entry(id, number) {
    const [{ move }, verdict] = [nodes[id], reviews.get(id)?.verdict ?? ""];
    const color = mover(header.start, number);
    return h(
      "button",
      {
        class: `move point ${color} ${verdict in FAULTS ? `fault ${verdict}` : ""}`,
        "aria-current": id === at,
        "aria-label": `${number}. ${t(color)} ${moveText(move)}`,
        tabindex: id === at ? null : -1,
        onclick: () => goTo(id),
      },
      h("small", {}, number),
      moveText(move),
      FAULTS[verdict]?.[0],
    );
  }
  /** @param {number} id */
  const comment = (id) => nodes[id].comment && h("span", { class: "comment" }, nodes[id].comment);
  /** @param {Children} children */
  const variation = (...children) => h("div", { class: "variation" }, children);

  /** A line's moves, each followed by the variations to it.
   * @param {number[]} path @param {number} first The number of its first move. @param {boolean} isMain @returns {Children} */
  const line = (path, first, isMain) =>
    path.map((id, index) => {
      const others = index || isMain ? nodes[nodes[id].parent].children.filter((other) => other !== id) : [];
      return [entry(id, first + index), comment(id), branches(others, first + index)];
    });
  /** @param {number[]} ids @param {number} number @returns {import("../ui/dom.js").Child} */
  const branches = (ids, number) =>
    nodes.length > MOST_SHOWN_WHOLE
      ? ids.length > 0 && variation(ids.map((id) => entry(id, number)))
      : ids.map((id) => variation(line(tree.lineThrough(id).slice(number - 1), number, false)));

  const spine = nodes.length > MOST_SHOWN_WHOLE ? tree.lineThrough(at) : tree.mainLine();
  const end = spine.at(-1) ?? ROOT;
  return h(
    "div",
    { class: "moves", role: "group", "aria-label": t("moves") },
    nodes[ROOT].children.length || nodes[ROOT].comment
      ? [
          comment(ROOT),
          line(spine, 1, true),
          header.result && tree.isOnMainLine(end) && h("span", { class: "result" }, endingText(header.result)),
          branches(nodes[end].children, spine.length + 1),
        ]
      : h("p", { class: "remark" }, t("emptyGame")),
  );
}
