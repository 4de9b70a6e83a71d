// Opening a game: a file, pasted text, a link, or one that the browser has kept.

import { EngineFailure, rules } from "../engine/channels.js";
import { begin, game, show, usualStart } from "../game/current.js";
import { deleteGame, listGames, loadGame } from "../game/storage.js";
import { toBase64 } from "../game/transfer.js";
import { ROOT, Tree } from "../game/tree.js";
import { openTab, tab } from "../modes/mode.js";
import { language, t } from "../text/language.js";
import { boardText, endingText, titleText } from "../text/words.js";
import { button, iconButton, input, primary, remark, row } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { redraw } from "../ui/redraw.js";

const MOST_LISTED = 200;
/** A tree with this many times the moves of its main line is a library, and opens at its start. */
const LIBRARY_RATIO = 10;

/** @param {Game} opened */
export function openGame(opened) {
  const tree = Tree.of(opened);
  const main = tree.mainLine();
  begin(tree, tree.nodes.length > LIBRARY_RATIO * main.length ? ROOT : main.at(-1));
  closeDialog();
  if (tab === "play") openTab("analyse");
}

/** @typedef {{file: Messages["read"][0], contents: Contents}} Collection A file of several games. */

/** Opens a file's only game, or else gives its games to choose from.
 * @param {Messages["read"][0]} file @returns {Promise<Collection | null>} */
async function openOrList(file) {
  const contents = await rules.ask("read", file);
  if (!contents.game) return { file, contents };
  openGame(contents.game);
  for (const warning of contents.warnings) tell(warning);
  return null;
}

/** @param {Messages["read"][0]} file */
export async function read(file) {
  const collection = await openOrList(file);
  if (collection) chooseGame([collection]);
}

/** A bad file does not keep the others from opening. @param {Iterable<File>} files */
export async function openFiles(files) {
  const [collections, errors] = [/** @type {Collection[]} */ ([]), /** @type {string[]} */ ([])];
  let count = 0;
  for (const file of [...files]) {
    try {
      const collection = await openOrList({ base64: await toBase64(file), name: file.name });
      if (collection) collections.push(collection);
      else count += 1;
    } catch (cause) {
      if (cause instanceof EngineFailure) throw cause;
      errors.push(`${file.name}: ${/** @type {Error} */ (cause).message}`);
    }
  }
  if (collections.length) chooseGame(collections);
  if (count > 1) tell(t("gamesOpened", { count }));
  if (errors.length) tell(errors.join(" · "), "error");
}

/** @param {string} text */
export const openText = async (text) =>
  read({ base64: await toBase64(new Blob([text])), name: "", pasted_on: game.tree.header.start });

/** @param {Header} header @param {number} moves @param {string | null} date */
const summary = (header, moves, date) => [
  titleText(header) || t("untitled"),
  [boardText(header.start), t("moveCount", { count: moves }), header.result && endingText(header.result), date]
    .filter(Boolean)
    .join(" · "),
];

/** @param {string[]} texts @param {() => unknown} open @param {Record<string, unknown>} [props] */
const entry = ([title, details], open, props) =>
  button([h("b", {}, title), h("span", { class: "faint" }, details)], open, { class: "entry", ...props });

/** @param {Collection[]} collections */
function chooseGame(collections) {
  const count = collections.reduce((sum, { contents }) => sum + contents.count, 0);
  const entries = collections.flatMap(({ file, contents }) =>
    contents.list.map((each, index) => {
      const [title, details] = "error" in each ? [each.error, ""] : summary(each.header, each.moves, each.date);
      const source = collections.length > 1 ? `${file.name}: ` : "";
      const texts = [`${source}${index + 1}. ${title}`, details];
      return { choice: { ...file, game: index + 1 }, texts, isBad: "error" in each };
    }),
  );
  let filter = "";
  openDialog("chooseGame", () => {
    const fitting = entries
      .filter(({ texts }) => texts.join(" ").toLowerCase().includes(filter.toLowerCase()))
      .slice(0, MOST_LISTED);
    return [
      input(filter, (text) => (filter = text), {
        type: "search",
        placeholder: t("search"),
        "aria-label": t("search"),
        autofocus: true,
      }),
      h(
        "ul",
        { class: "game-list" },
        fitting.map(({ choice, texts, isBad }) =>
          h(
            "li",
            {},
            entry(texts, () => read(choice), { disabled: isBad }),
          ),
        ),
      ),
      remark(t("shownOf", { shown: fitting.length, count })),
    ];
  });
}

export async function openDialogOfGames() {
  /** @type {import("../game/storage.js").Summary[]} */
  let kept = [];
  let [text, doomed] = ["", ""];
  /** @param {string} id */
  async function open(id) {
    if (id !== game.id) show((await loadGame(id)) ?? game);
    closeDialog();
  }
  /** @param {string} id */
  async function remove(id) {
    await deleteGame(id);
    kept = kept.filter((other) => other.id !== id);
    if (id === game.id) begin(Tree.ofLine({ start: usualStart(), moves: [] }));
    redraw();
  }
  const when = (/** @type {number} */ time) =>
    new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  openDialog("open", () => [
    h("textarea", {
      rows: 3,
      placeholder: t("pasteHelp"),
      "aria-label": t("pasteHelp"),
      spellcheck: "false",
      oninput: (/** @type {any} */ event) => void (text = event.target.value),
    }),
    row(
      primary(t("openText"), () => openText(text), { disabled: !text.trim() }),
      h(
        "label",
        { class: "button" },
        t("chooseFile"),
        h("input", {
          type: "file",
          multiple: true,
          class: "unseen",
          onchange: (/** @type {any} */ event) => void openFiles(event.target.files),
        }),
      ),
    ),
    kept.length > 0 && h("h3", {}, t("myGames")),
    h(
      "ul",
      { class: "game-list" },
      kept.map(({ id, header, moves, time }) =>
        h(
          "li",
          {},
          entry(summary(header, moves, when(time)), () => open(id), { "aria-current": id === game.id }),
          id === doomed
            ? button(t("confirmDelete"), () => remove(id), { class: "button danger" })
            : iconButton("remove", t("deleteGame"), () => (doomed = id)),
        ),
      ),
    ),
  ]);
  kept = await listGames();
  redraw();
}

/** Opens the position in the address, and takes it out, so that a reload goes on from the user's changes. */
export async function openAddress() {
  const { hash, href, pathname } = location;
  if (!hash) return;
  const start = hash === "#start" && (await rules.ask("start", {}));
  history.replaceState(null, "", pathname);
  if (start) openGame(start);
  else if (hash.startsWith("#?")) await read({ base64: await toBase64(new Blob([href])), name: "" });
}
