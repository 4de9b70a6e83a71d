// The whole page: the board, and beside or below it the tabs and their panel.

import { aspect, board } from "../board/board.js";
import { percent } from "../board/chart.js";
import { placeOf } from "../board/picture.js";
import { previewScene } from "../board/preview.js";
import { analyse, analysisOf } from "../engine/analysis.js";
import { engine, startEngine } from "../engine/channels.js";
import { referee } from "../engine/referee.js";
import { currentLine, currentNode, game, play, step } from "../game/current.js";
import { ROOT } from "../game/tree.js";
import { analyseMode } from "../modes/analyse.js";
import { archiveMode } from "../modes/archive.js";
import { bookMode } from "../modes/book.js";
import { currentActivity, openTab, tab } from "../modes/mode.js";
import { playMode } from "../modes/play.js";
import { reviewMode } from "../modes/review.js";
import { keepSetUp } from "../modes/set-up.js";
import { solveMode } from "../modes/solve.js";
import { settings } from "../settings.js";
import { language, t } from "../text/language.js";
import { boardText, moveText, titleText } from "../text/words.js";
import { button, iconButton, primary } from "../ui/controls.js";
import { dialogAndNotices } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { detailsDialog, newGameDialog, settingsDialog, shareDialog } from "./dialogs.js";
import { moveList, revealCurrentMove } from "./move-list.js";
import { openDialogOfGames } from "./open.js";

/** @import {Mode, Tab} from "../modes/mode.js" */
/** @import {Scene} from "../board/picture.js" */

const MODES = {
  analyse: analyseMode,
  review: reviewMode,
  solve: solveMode,
  play: playMode,
  book: bookMode,
  archive: archiveMode,
};

export const currentMode = () => currentActivity() ?? MODES[tab];

/** The bar keeps its last value until the next has come. @type {Value} */
let blackValue = { win_rate: 0.5, mate: null };

/** @param {Mode} mode */
function evaluationBar(mode) {
  const isShown = Boolean(mode.isAnalysed && settings.engine);
  const [analysis, outcome] = isShown ? [analysisOf(currentLine()), referee.get(currentLine())?.outcome] : [];
  const best = analysis?.lines[0];
  if (outcome)
    blackValue = outcome.winner
      ? { win_rate: Number(outcome.winner === "black"), mate: 1 }
      : { win_rate: 0.5, mate: null };
  else if (best) blackValue = { ...best, win_rate: analysis.to_move === "black" ? best.win_rate : 1 - best.win_rate };
  const text = percent(blackValue.win_rate, blackValue.mate);
  return h(
    "div",
    {
      class: `bar ${isShown ? "" : "idle"}`,
      role: "meter",
      "aria-label": t("blackWinRate"),
      "aria-hidden": !isShown,
      "aria-valuenow": parseInt(text),
      title: `${t("blackWinRate")}: ${text}`,
      style: `--rate: ${blackValue.win_rate}`,
    },
    h("div"),
  );
}

/** @param {Mode} mode */
function masthead(mode) {
  const { header } = game.tree;
  const opening = mode.isInTree && referee.get(currentLine())?.opening;
  return h(
    "header",
    {},
    h("img", { src: "icon.svg", alt: "", width: 30, height: 30 }),
    h(
      "h1",
      {},
      button(
        [
          h("b", {}, titleText(header) || "Nacre"),
          h("span", { class: "faint" }, boardText(header.start), opening && ` · ${opening.name} (${opening.code})`),
        ],
        detailsDialog,
        { class: "entry", title: t("details") },
      ),
    ),
    iconButton("plus", t("newBoard"), newGameDialog),
    iconButton("open", t("open"), openDialogOfGames),
    iconButton("share", t("share"), shareDialog),
    iconButton("settings", t("settings"), settingsDialog),
  );
}

function tabs() {
  const names = /** @type {Tab[]} */ (Object.keys(MODES)).filter(
    (name) => engine.facts?.book || (name !== "book" && name !== "archive"),
  );
  return h(
    "nav",
    { class: "tabs" },
    names.map((name) => button(t(name), () => openTab(name), { class: null, "aria-current": name === tab })),
  );
}

function steps() {
  const [isFirst, isLast] = [game.at === ROOT, !currentNode().children.length];
  return h(
    "div",
    { class: "steps" },
    iconButton("first", t("toStart"), () => step(-Infinity), { "aria-disabled": isFirst }),
    iconButton("back", t("back"), () => step(-1), { "aria-disabled": isFirst }),
    iconButton("forward", t("forward"), () => step(1), { "aria-disabled": isLast }),
    iconButton("last", t("toEnd"), () => step(Infinity), { "aria-disabled": isLast }),
    button(t("pass"), () => play("pass"), { class: "tool" }),
  );
}

/** A notch of a mouse wheel is at least this, and a touchpad sends many smaller steps. */
const WHEEL_STEP = 50;
let wheeled = 0;

/** @param {WheelEvent} event */
function onWheel({ ctrlKey, deltaY }) {
  if (ctrlKey || Math.abs((wheeled += deltaY)) < WHEEL_STEP) return;
  step(Math.sign(wheeled));
  wheeled = 0;
}

/** A field for typing a point, which shows while it has the focus. @param {Mode} mode @param {Scene} scene */
function moveField(mode, { size }) {
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown({ key, target }) {
    if (key === "Escape") target.blur();
    if (key !== "Enter") return;
    const move = target.value.normalize("NFKC").trim().toLowerCase();
    const isOnBoard = /^[a-z][1-9]\d?$/.test(move) && placeOf(move).every((line, axis) => line < size[axis]);
    if (!isOnBoard && move !== "pass") return tell(t("notAPoint", { text: target.value }));
    target.value = "";
    mode.pick(move);
  }
  return h("input", {
    id: "typed",
    "aria-label": t("typeMove"),
    placeholder: t("typeMove"),
    autocomplete: "off",
    onkeydown,
  });
}

/** For a screen reader: the last move on the board. @param {Scene} scene */
function announcement({ stones }) {
  const last = stones.at(-1);
  return h(
    "p",
    { class: "unseen", "aria-live": "polite" },
    last ? `${t(last.color)} ${moveText(last.point)}` : t("emptyBoard"),
  );
}

const failure = () =>
  engine.failure !== null &&
  h(
    "div",
    { class: "failure", role: "alert" },
    h("p", {}, t("engineFailed"), h("small", {}, engine.failure || t("engineGone"))),
    primary(t("restartEngine"), startEngine),
  );

export function drawPage() {
  const mode = currentMode();
  const own = mode.scene();
  const scene = previewScene() ?? own;
  analyse(mode.isAnalysed ? currentLine() : null);
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  app.style.setProperty("--aspect", String(aspect(scene.size)));
  // Setting it restyles the whole page.
  if (document.documentElement.lang !== language()) document.documentElement.lang = language();
  document.documentElement.style.colorScheme = settings.theme;
  document.title = [titleText(game.tree.header), "Nacre"].filter(Boolean).join(" · ");
  render(
    app,
    masthead(mode),
    h(
      "main",
      { class: "stage", onwheel: mode.isInTree ? onWheel : null },
      evaluationBar(mode),
      board(scene, mode.hand(), mode.pick),
      moveField(mode, own),
      announcement(own),
    ),
    tabs(),
    h(
      "div",
      { class: "side" },
      failure(),
      h("section", { key: mode, class: `panel ${mode.isInTree ? tab : "alone"}`, "aria-label": t(tab) }, mode.panel()),
      mode.isInTree && moveList(),
      mode.footer?.(),
    ),
    mode.isInTree && steps(),
    dialogAndNotices(),
  );
  revealCurrentMove();
  keepSetUp();
  mode.afterDrawing?.();
}
