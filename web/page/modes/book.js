// The Book tab: the moves and notes that the book has for a position, and changes to them.

import { previewing } from "../board/preview.js";
import { treeScene } from "../board/scene.js";
import { book } from "../engine/book.js";
import { engine, store } from "../engine/channels.js";
import { runJob } from "../engine/job.js";
import { currentLine, play } from "../game/current.js";
import { t } from "../text/language.js";
import { moveText } from "../text/words.js";
import { button, field, input, jobProgress, primary, remark, row, segments } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toneOf } from "./analyse.js";
import { commentField, saveLeftDrafts } from "./book-comment.js";
import { IN_TREE } from "./in-tree.js";
import { prompt } from "./mode.js";

const ANALYSIS_MS = 3000;

const known = () => book.get({ line: currentLine() });

/** @param {BookEdit} edit */
async function change(edit) {
  const line = currentLine();
  await (typeof edit === "object" && "analyse" in edit
    ? runJob("book", { line, edit })
    : store.ask("book", { line, edit }));
  book.forget();
}

/** @param {BookPosition["moves"][0]} entry */
function editMove({ move, label, sources }) {
  const oldMark = sources.find(({ mark }) => mark === "!" || mark === "x")?.mark ?? null;
  let [text, mark, isDeleting] = [label ?? "", oldMark, false];
  async function save() {
    if (text !== (label ?? "")) await change({ label: [move, text] });
    if (mark !== oldMark) await change({ mark: [move, mark] });
    closeDialog();
  }
  const remove = () => (isDeleting ? change({ remove: move }).then(closeDialog) : (isDeleting = true));
  openDialog("editBookMove", () => [
    move !== "pass" &&
      field(
        `${t("label")} (${move})`,
        input(text, (value) => (text = value), { maxlength: 20 }),
      ),
    segments(
      t("editBookMove"),
      mark,
      [
        [null, t("noMark")],
        ["!", t("alwaysPlay")],
        ["x", t("neverPlay")],
      ],
      (value) => (mark = value),
    ),
    row(
      primary(t("save"), save),
      button(t(isDeleting ? "confirmDelete" : "deleteFromBook"), remove, { class: "button danger" }),
    ),
  ]);
}

/** @param {BookPosition["moves"]} moves */
const moveTable = (moves) =>
  h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        [t("move"), t("value"), t("depth"), t("notes"), ""].map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      moves.map((entry) =>
        h(
          "tr",
          {},
          h(
            "td",
            {},
            button(moveText(entry.move), () => play(entry.move), {
              class: "link point",
              ...previewing(currentLine(), [entry.move]),
            }),
          ),
          h("td", {}, entry.tag),
          h("td", { class: "faint", title: entry.source }, entry.depth || null),
          h("td", { class: "wide", title: entry.comment }, [entry.label, entry.comment].filter(Boolean).join(" · ")),
          h(
            "td",
            {},
            button(t("edit"), () => editMove(entry), {
              class: "link faint",
              "aria-label": `${t("edit")} ${entry.move}`,
            }),
          ),
        ),
      ),
    ),
  );

function panel() {
  const [line, position] = [currentLine(), known()];
  return [
    h("div", { class: "heading" }, h("h3", {}, engine.facts?.book)),
    h(
      "div",
      { class: "listing" },
      book.error
        ? prompt(book.error, "wrong")
        : position &&
            (position.moves.length
              ? moveTable(position.moves)
              : remark(t(position.known ? "noBookMoves" : "notInBook"))),
    ),
    commentField(line, position),
    jobProgress(t("analysing"), "book") ??
      row(
        button(t("addToBook"), () => change("add"), { disabled: position?.known }),
        button(t("analyseToBook"), () => change({ analyse: ANALYSIS_MS })),
      ),
  ];
}

/** @type {import("./mode.js").Mode} */
export const bookMode = {
  ...IN_TREE,
  isAnalysed: true,
  panel,
  afterDrawing: () => saveLeftDrafts(currentLine()),
  scene() {
    const { moves = [], labels = {} } = known() ?? {};
    const value = (/** @type {BookEntry} */ { win_rate, mate }) => (win_rate === null ? null : { win_rate, mate });
    const best = moves.length ? value(moves[0]) : null;
    return {
      ...treeScene(),
      labels: Object.entries(labels),
      hints: moves.map((entry) => {
        const own = value(entry);
        return { point: entry.move, text: entry.tag, tone: own && best ? toneOf(own, best) : "plain" };
      }),
    };
  },
};
