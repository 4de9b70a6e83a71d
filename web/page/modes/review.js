// The Review tab: a game's chart, and a verdict on each move.

import { changeOf, chart, isFault, percent } from "../board/chart.js";
import { moveButtons } from "../board/preview.js";
import { treeScene } from "../board/scene.js";
import { runJob } from "../engine/job.js";
import { currentLine, currentNode, game, playLine, save } from "../game/current.js";
import { ROOT } from "../game/tree.js";
import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { duration, moveText } from "../text/words.js";
import { button, choice, jobProgress, primary, remark, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { IN_TREE } from "./in-tree.js";
import { beginRetry } from "./retry.js";

const TIMES_MS = [100, 300, 1000, 5000];

/** The review of each node that is in the reviewed line. */
export function reviewsByNode() {
  /** @type {Map<number, MoveReview>} */
  const reviews = new Map();
  /** @type {number | undefined} */
  let node = ROOT;
  for (const move of game.review?.moves ?? []) {
    if ((node = game.tree.child(node, move.move)) === undefined) break;
    reviews.set(node, move);
  }
  return reviews;
}

/** Reviews the line that the user is in. */
export async function startReview() {
  const path = game.tree.lineThrough(game.at);
  const review = await runJob("review", { game: game.tree.lineToGame(path), time_ms: settings.reviewMs });
  if (!review) return;
  if (!review.complete && game.review?.complete) return tell(t("reviewKept"));
  game.review = review;
  goToMove(review.turning_point ?? review.moves.length);
  save();
}

/** @param {number} number */
const goToMove = (number) =>
  playLine(
    (game.review?.moves ?? []).slice(0, number).map(({ move }) => move),
    ROOT,
  );

/** @param {MoveReview} move */
function verdictCard(move) {
  const verdict = move.in_opening && !isFault(move) ? "opening" : move.verdict;
  const [{ start, moves }, { parent }] = [currentLine(), currentNode()];
  const hasBetter = verdict !== "opening" && move.best !== move.move;
  return [
    h(
      "div",
      { class: "heading" },
      h("h2", { class: `player point ${move.color}` }, `${move.number}. ${moveText(move.move)}`),
      h("span", { class: `verdict ${verdict}` }, t(verdict)),
      h("span", { class: "faint" }, (isFault(move) && changeOf(move)) || percent(move.win_rate, move.mate)),
    ),
    hasBetter &&
      h(
        "div",
        { class: "better-line" },
        h("span", { class: "faint" }, t("better")),
        moveButtons({ start, moves: moves.slice(0, -1) }, move.line, (better) => playLine(better, parent)),
      ),
  ];
}

/** @param {Review} review */
function findings(review) {
  const [reviews, faults] = [reviewsByNode(), review.moves.filter(isFault)];
  const move = reviews.get(game.at);
  const shared = game.tree.path(game.at).filter((node) => reviews.has(node)).length;
  const toRetry = (/** @type {Color} */ color) =>
    faults.filter((fault) => fault.color === color && fault.best !== fault.move);
  return [
    chart(review, shared, t("blackWinRate"), goToMove),
    h(
      "div",
      { class: "now", "aria-live": "polite" },
      move ? verdictCard(move) : remark(t(game.at === ROOT ? "startOfGame" : "notReviewed")),
    ),
    !review.complete && remark(t("reviewStopped")),
    faults.length
      ? h(
          "ol",
          { class: "moments" },
          faults.map((fault) =>
            h(
              "li",
              {},
              button(
                [
                  h("span", { class: `player point ${fault.color}` }, `${fault.number}. ${moveText(fault.move)}`),
                  h("b", {}, t(fault.verdict)),
                  h("span", { class: "faint" }, changeOf(fault)),
                ],
                () => goToMove(fault.number),
                { class: fault.verdict, "aria-current": fault === move },
              ),
            ),
          ),
        )
      : remark(t("noMistakes")),
    row(
      /** @type {Color[]} */ (["black", "white"])
        .filter((color) => toRetry(color).length)
        .map((color) =>
          button(
            h("span", { class: `player ${color}` }, `${t("retry")} (${toRetry(color).length})`),
            () => beginRetry(review, toRetry(color)),
            { "aria-label": `${t("retry")}: ${t(color)}` },
          ),
        ),
    ),
  ];
}

function panel() {
  const hasMoves = game.tree.nodes[ROOT].children.length > 0;
  const form = () =>
    h(
      "div",
      { class: "row form" },
      choice(
        t("timePerMove"),
        "reviewMs",
        TIMES_MS.map((ms) => [ms, duration(ms)]),
      ),
      (game.review ? button : primary)(t(game.review ? "reviewAgain" : "reviewGame"), startReview, {
        disabled: !hasMoves,
      }),
    );
  return (
    jobProgress(t("reviewing"), "review") ?? [
      game.review ? findings(game.review) : remark(t(hasMoves ? "reviewHelp" : "needsGame")),
      form(),
    ]
  );
}

/** @type {import("./mode.js").Mode} */
export const reviewMode = {
  ...IN_TREE,
  isAnalysed: true,
  panel,
  scene() {
    const move = reviewsByNode().get(game.at);
    if (!move || !isFault(move)) return treeScene();
    return {
      ...treeScene(),
      badge: { point: move.move, verdict: move.verdict },
      better: move.best === move.move ? undefined : move.best,
    };
  },
};
