// The dialogs for a new game, a game's details, saving and settings.

import { engine, rules } from "../engine/channels.js";
import { begin, currentLine, edit, game, usualStart } from "../game/current.js";
import { toMove } from "../game/line.js";
import { linkToPosition, saveAs, savePicture } from "../game/transfer.js";
import { Tree } from "../game/tree.js";
import { stonesOf } from "../board/scene.js";
import { openTab, tab } from "../modes/mode.js";
import { beginSetUp } from "../modes/set-up.js";
import { language, t } from "../text/language.js";
import { LANGUAGES } from "../text/texts.js";
import { duration } from "../text/words.js";
import { boardFields, ruleOptions } from "../ui/board-fields.js";
import { button, choice, field, input, primary, remark, row, select, toggle } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { read } from "./open.js";

/** @param {() => unknown} action */
const closing = (action) => () => {
  closeDialog();
  return action();
};

/** The position on the board as a set-up. @returns {Start} */
function currentSetUp() {
  const line = currentLine();
  const stones = stonesOf(line, null).stones.filter(({ point }) => point !== "pass");
  const of = (/** @type {Color} */ own) => stones.filter(({ color }) => color === own).map(({ point }) => point);
  return { ...line.start, black: of("black"), white: of("white"), to_move: toMove(line) };
}

function beginEmpty() {
  begin(Tree.ofLine({ start: usualStart(), moves: [] }));
  if (tab === "play") openTab("analyse");
}

export const newGameDialog = () =>
  openDialog("newBoard", () => [
    boardFields(),
    row(
      primary(t("emptyBoard"), closing(beginEmpty)),
      button(
        t("setUp"),
        closing(() => beginSetUp(usualStart())),
      ),
      button(
        t("editPosition"),
        closing(() => beginSetUp(currentSetUp())),
      ),
    ),
    remark(t("gamesAreKept")),
  ]);

/** The engine reads the game again under that rule, and so checks every move. @param {string} rule */
async function copyUnderRule(rule) {
  const { base64 } = await rules.ask("write", { game: game.tree.toGame(), format: "sgf" });
  await read({ base64, name: "", rule });
}

/** @param {"name" | "black" | "white"} name @param {string} label */
const headerField = (name, label) =>
  field(
    label,
    input(game.tree.header[name], (text) =>
      edit((tree) => void (tree.header = { ...tree.header, [name]: text }), name),
    ),
  );

export const detailsDialog = () =>
  openDialog("details", () => [
    h("div", { class: "row form" }, headerField("black", t("black")), headerField("white", t("white"))),
    headerField("name", t("title")),
    field(t("rule"), select(game.tree.header.start.rule, ruleOptions(), copyUnderRule)),
  ]);

async function copyLink() {
  /** @type {HTMLInputElement | null} */ (document.querySelector("#link"))?.select();
  await navigator.clipboard.writeText(linkToPosition());
  tell(t("copied"));
}

export function shareDialog() {
  let format = "lib";
  const formats = () => (engine.facts?.formats ?? []).filter(({ name }) => name !== "sgf");
  openDialog("share", () => [
    h(
      "div",
      { class: "row form" },
      field(t("link"), h("input", { id: "link", readonly: true, value: linkToPosition() })),
      button(t("copy"), copyLink),
    ),
    row(
      primary(t("saveSgf"), () => saveAs("sgf")),
      button(t("savePicture", { format: "PNG" }), () => savePicture("png")),
      button(t("savePicture", { format: "SVG" }), () => savePicture("svg")),
    ),
    h(
      "div",
      { class: "row form" },
      field(
        t("otherFormat"),
        select(
          format,
          formats().map(({ name, about }) => [name, `${name}: ${about}`]),
          (name) => (format = name),
        ),
      ),
      button(t("save"), () => saveAs(format)),
    ),
  ]);
}

/** @type {[string, import("../text/language.js").TextKey][]} */
const KEYS = [
  ["← → Home End", "keyStep"],
  ["↑ ↓", "keyVariation"],
  ["Space", "keyBest"],
  ["/", "typeMove"],
  ["E", "engine"],
  ["N", "showNumbers"],
  ["T", "showThreats"],
  ["Delete", "removeMove"],
  ["Ctrl+Z", "undo"],
  ["Ctrl+Y", "redo"],
  ["Ctrl+O", "open"],
  ["Ctrl+S", "saveSgf"],
];

export const settingsDialog = () =>
  openDialog("settings", () => [
    h(
      "div",
      { class: "row form" },
      choice(t("language"), "language", [["", t("automatic")], ...Object.entries(LANGUAGES)]),
      choice(t("theme"), "theme", [
        ["", t("automatic")],
        ["light", t("light")],
        ["dark", t("dark")],
      ]),
    ),
    language() !== "en" && remark(t("modelTranslated")),
    h(
      "div",
      { class: "row form" },
      choice(
        t("bestMoves"),
        "lines",
        [1, 2, 3, 5, 8].map((count) => [count, String(count)]),
      ),
      choice(
        t("timeLimit"),
        "seconds",
        [5, 30, 300, 0].map((seconds) => [seconds, seconds ? duration(1000 * seconds) : t("none")]),
      ),
    ),
    toggle(t("showHints"), "hints"),
    toggle(t("showNumbers"), "numbers"),
    toggle(t("showThreats"), "threats"),
    toggle(t("confirmTaps"), "confirm"),
    h(
      "details",
      {},
      h("summary", {}, t("keyboard")),
      remark(t("keyBoardHelp")),
      h(
        "dl",
        { class: "keys" },
        KEYS.map(([keys, text]) => [
          h(
            "dt",
            {},
            keys.split(" ").map((key) => h("kbd", {}, key)),
          ),
          h("dd", {}, t(text)),
        ]),
      ),
    ),
    engine.facts && remark(`Nacre ${engine.facts.version} · ${t("threads", { count: engine.facts.threads })}`),
  ]);
