// An opening rule, step by step: what was done, what may be done now, and where.

import { engine } from "../engine/channels.js";
import { mover, opponent } from "../game/line.js";
import { t } from "../text/language.js";
import { moveText } from "../text/words.js";
import { button, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** More choices than this go in a list. */
const MOST_BUTTONS = 10;

/** @param {string} code */
const openingName = (code) => `${code} ${engine.facts?.openings.find((opening) => opening.code === code)?.name ?? ""}`;

/** Steps as the engine writes them, such as `offer g9`, in the user's language. @param {string[]} steps */
export function stepsText(steps) {
  const offers = steps.filter((step) => step.startsWith("offer ")).map((step) => step.split(" ")[1]);
  const others = steps
    .filter((step) => !step.startsWith("offer "))
    .map((step) => {
      const [word, value] = step.split(" ");
      if (word === "swap" || word === "stay" || word === "accept" || word === "decline") return t(word);
      if (word === "declare" || word === "keep") return t(`did-${word}`, { value });
      return word === "propose" ? t("did-propose", { value: openingName(value) }) : moveText(word);
    });
  return [...others, ...(offers.length ? [t("did-offer", { value: offers.join(" ") })] : [])].join(", ");
}

/** One sentence for each thing that the player may do. @param {Played} played @param {Opening} opening */
export function tasks({ line }, { steps, offers, offer_count, proposal }) {
  const number = line.moves.length + 1;
  const values = { number, color: t(mover(line.start, number)), made: offers.length + 1, count: offer_count };
  const task = (/** @type {OpeningStep} */ { name, side }) =>
    name === "decline"
      ? []
      : [
          t(side === 1 ? "task-centre" : `task-${name}`, {
            ...values,
            side,
            opening: proposal && openingName(proposal.opening.code),
          }),
        ];
  return steps
    .flatMap(task)
    .map((text, index) => h("span", { class: "task" }, index ? h("i", {}, `${t("or")} `) : null, text));
}

/** The steps that are not taken on the board.
 * @param {Opening} opening @param {Color} color The player's. @param {(words: string) => unknown} act */
export function choices({ steps }, color, act) {
  /** @param {string} words */
  function label(words) {
    const [word, value] = words.split(" ");
    if (word === "declare") return value;
    if (word === "propose") return openingName(value);
    return word === "swap"
      ? t("swapTo", { color: t(opponent(color)) })
      : word === "stay"
        ? t("stayAs", { color: t(color) })
        : stepsText([words]);
  }
  return row(
    steps.map(({ name, words }) =>
      words.length <= MOST_BUTTONS
        ? words.map((each) => button(label(each), () => act(each), { class: "button choice" }))
        : select(
            "",
            [["", t("choose")], ...words.map((each) => /** @type {[string, string]} */ ([each, label(each)]))],
            (each) => each && act(each),
            { "aria-label": t("choose"), key: name },
          ),
    ),
  );
}

/** @param {Played} played @param {Opening} opening @param {boolean} isOwnTurn
 * @returns {Pick<import("../board/picture.js").Scene, "stones" | "zone">} */
export function openingMarks({ line }, { steps, offers, proposal }, isOwnTurn) {
  const isFree = steps.some(({ name }) => name === "place" || name === "offer");
  return {
    zone: isOwnTurn && !isFree ? steps.flatMap(({ points }) => points) : [],
    stones: [
      ...offers.map((point) => ({
        point,
        color: mover(line.start, line.moves.length + 1),
        number: line.moves.length + 1,
        isFaint: true,
      })),
      ...(proposal?.moves ?? []).map((point, index) => ({
        point,
        color: mover(line.start, index + 1),
        number: index + 1,
        isFaint: true,
      })),
    ],
  };
}
