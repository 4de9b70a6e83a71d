// The Archive tab: what was played from a position, and the games that reached it.

import { previewing } from "../board/preview.js";
import { treeScene } from "../board/scene.js";
import { engine, store } from "../engine/channels.js";
import { Lookup } from "../engine/lookup.js";
import { begin, currentLine, play } from "../game/current.js";
import { ROOT, Tree } from "../game/tree.js";
import { language, t } from "../text/language.js";
import { compact, moveText, playersText } from "../text/words.js";
import { button, field, input, remark, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { IN_TREE } from "./in-tree.js";
import { prompt } from "./mode.js";

const MOST_SHOWN = 10;
/** @type {Record<string, string>} */
const SCORES = { black: "1–0", white: "0–1", draw: "½–½" };

const SIDES = /** @type {const} */ (["", "black", "white"]);

const archive = new Lookup(store, "explore");
/** @type {Filters} */
const filters = { player: "", color: "", against: "", event: "", since: "", until: "" };
let showsAll = false;
const explored = () => (engine.facts?.archive ? archive.get({ line: currentLine(), filters }) : null);

/** Opens a game as it was played, at the position on the board. @param {Explored["games"][0]} found */
async function open({ id, reached_after }) {
  const tree = Tree.of(await store.ask("archived", id));
  begin(tree, tree.mainLine()[reached_after - 1] ?? ROOT);
}

/** @param {Exclude<keyof Filters, "color">} name @param {Record<string, unknown>} [props] */
const filterField = (name, props) =>
  field(
    t(name),
    input(filters[name], (text) => (filters[name] = text), props),
  );

const filterForm = () => [
  h(
    "div",
    { class: "row form" },
    filterField("player", { type: "search" }),
    field(
      t("colour"),
      select(
        filters.color,
        SIDES.map((side) => [side, t(side || "either")]),
        (color) => (filters.color = color),
      ),
    ),
  ),
  h(
    "details",
    {},
    h("summary", {}, t("moreFilters")),
    h("div", { class: "row form" }, filterField("against"), filterField("event")),
    h(
      "div",
      { class: "row form" },
      filterField("since", { placeholder: "2020" }),
      filterField("until", { placeholder: "2024-06-30" }),
    ),
  ),
];

/** @param {Explored["moves"][0]} move */
function resultBar({ black_wins, draws, white_wins }) {
  const decided = black_wins + draws + white_wins;
  /** @type {["black" | "drawn" | "white", number][]} */
  const parts = [
    ["black", black_wins],
    ["drawn", draws],
    ["white", white_wins],
  ];
  return h(
    "div",
    { class: "results", role: "img", "aria-label": parts.map(([name, count]) => `${t(name)} ${count}`).join(", ") },
    parts.map(([name, count]) =>
      h(
        "span",
        { class: `share-${name}`, style: `flex: ${count} 0 0` },
        count > 0.15 * decided && `${Math.round((100 * count) / decided)}%`,
      ),
    ),
  );
}

/** @param {Explored} found */
const listing = ({ total, moves, games }) =>
  !total
    ? remark(t("noGames"))
    : [
        moves.length > 0 &&
          h(
            "table",
            {},
            h(
              "thead",
              {},
              h(
                "tr",
                {},
                [t("move"), t("games"), `${t("black")} / ${t("drawn")} / ${t("white")}`].map((name) =>
                  h("th", { scope: "col" }, name),
                ),
              ),
            ),
            h(
              "tbody",
              {},
              moves.slice(0, showsAll ? Infinity : MOST_SHOWN).map((each) =>
                h(
                  "tr",
                  {},
                  h(
                    "td",
                    {},
                    button(moveText(each.move), () => play(each.move), {
                      class: "link point",
                      ...previewing(currentLine(), [each.move]),
                    }),
                  ),
                  h("td", {}, each.games.toLocaleString(language())),
                  h("td", { class: "wide" }, resultBar(each)),
                ),
              ),
            ),
          ),
        !showsAll &&
          moves.length > MOST_SHOWN &&
          button(t("allMoves"), () => (showsAll = true), { class: "link faint" }),
        h("h3", {}, `${t("games")}: ${total.toLocaleString(language())}`),
        h(
          "ul",
          { class: "game-list" },
          games.map((each) =>
            h(
              "li",
              {},
              button(
                [
                  h("b", {}, playersText(each) || `#${each.id}`),
                  h(
                    "span",
                    { class: "faint" },
                    [SCORES[each.result ?? ""], each.date, each.event].filter(Boolean).join(" · "),
                  ),
                ],
                () => open(each),
                { class: "entry" },
              ),
            ),
          ),
        ),
      ];

/** @type {import("./mode.js").Mode} */
export const archiveMode = {
  ...IN_TREE,
  isAnalysed: true,
  panel() {
    if (!engine.facts?.archive) return remark(t("noArchive"));
    const found = explored();
    return [
      filterForm(),
      h("div", { class: "listing" }, archive.error ? prompt(archive.error, "wrong") : found && listing(found)),
    ];
  },
  scene() {
    const moves = explored()?.moves ?? [];
    const hints = moves.slice(0, MOST_SHOWN).flatMap(({ move, mirrors, games }, index) =>
      [move, ...mirrors].map((point) => ({
        point,
        text: compact(games),
        tone: /** @type {"best" | "plain"} */ (index ? "plain" : "best"),
      })),
    );
    return { ...treeScene(), hints };
  },
};
