// The board as SVG, for this page and for the review's. Its colours are attributes, so that a copy
// of it is a whole picture.

import { h, memoised } from "../ui/dom.js";

/**
 * @typedef {{point: string, color: Color, number?: number, isFaint?: boolean}} Stone
 * @typedef {{point: string, text: string, tone: keyof typeof TONES}} Hint
 * @typedef {object} Scene
 * @property {[number, number]} size
 * @property {Stone[]} stones
 * @property {string[]} [ringed] The last move, or the five.
 * @property {string[]} [fouls]
 * @property {Threat[]} [threats]
 * @property {Hint[]} [hints]
 * @property {[string, string][]} [labels]
 * @property {[string, string][]} [marks]
 * @property {string[]} [branches] The next moves that the tree has.
 * @property {string[]} [zone] The only points that may be chosen.
 * @property {string} [better] A move that was better than the last.
 * @property {{point: string, verdict: string}} [badge]
 * @property {Stone} [ghost] The stone that a click would place.
 */

/** From one line to the next. */
export const PITCH = 40;
/** Beyond the outer lines: half a stone, and the coordinates. */
export const MARGIN = 42;
const INK = "#3b2a12";
const WOOD = "#e6c388";
const TONES = {
  best: ["#0b7268", "#fff"],
  good: ["#bfe0cf", "#143d33"],
  doubtful: ["#f7e3a1", "#4d3a00"],
  bad: ["#f0b3a4", "#5c160c"],
  plain: ["#f7edd8", "#3b2a12"],
};
/** The verdicts that are faults, each with its sign and colour. @type {Record<string, [string, string]>} */
export const FAULTS = {
  inaccuracy: ["?!", "#9a7000"],
  mistake: ["?", "#c4560c"],
  blunder: ["??", "#c9302c"],
  "missed-win": ["?", "#8744c9"],
  foul: ["×", "#c9302c"],
};
/** @type {Record<string, string>} */
const SHAPES = {
  triangle: "M0-12 10.4 6H-10.4Z",
  square: "M-9-9H9V9H-9Z",
  cross: "M-8-8 8 8M8-8-8 8",
  circle: "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
};

/** @param {number} column @param {number} row Both from 0 at the bottom-left. */
export const pointAt = (column, row) => String.fromCharCode(97 + column) + (row + 1);
/** @param {string} point */
export const placeOf = (point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
/** @param {string} point */
const xy = (point) => placeOf(point).map((line, axis) => (axis ? -line : line) * PITCH);
/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** @param {string} point @param {string} kind @param {import("../ui/dom.js").Children} children */
const onPoint = (point, kind, ...children) =>
  point !== "pass" &&
  h("g", { key: point, class: kind, "data-point": point, transform: `translate(${xy(point)})` }, children);

/** @param {string} text @param {string} fill @param {number} [weight] */
function caption(text, fill, weight = 500) {
  const size = [18, 18, 18, 14, 12, 10][text.length] ?? 8;
  return h("text", { y: size * 0.36, "font-size": size, "font-weight": weight, fill }, text);
}

/** @param {string} id @param {Record<string, number>} place @param {[number, string, number?][]} stops */
const gradient = (id, place, ...stops) =>
  h(
    "r" in place ? "radialGradient" : "linearGradient",
    { id, ...place },
    stops.map(([offset, color, opacity]) => h("stop", { offset, "stop-color": color, "stop-opacity": opacity })),
  );

const LIGHT = { cx: 0.36, cy: 0.3, r: 0.75 };
const DEFINITIONS = h(
  "defs",
  {},
  gradient("wood", { x2: 1, y2: 1 }, [0, "#efd29d"], [1, "#dfb774"]),
  gradient("shadow", { r: 0.5 }, [0.72, "#2c1a02", 0.5], [1, "#2c1a02", 0]),
  gradient("black-light", LIGHT, [0, "#63676e"], [0.5, "#212328"], [1, "#0a0b0d"]),
  gradient("white-light", LIGHT, [0, "#fff"], [0.5, "#f6f4f0"], [1, "#cfcfd2"]),
);

const grid = memoised((/** @type {number} */ width, /** @type {number} */ height) => {
  const [right, top] = [(width - 1) * PITCH, (1 - height) * PITCH];
  const lines = [
    ...upTo(width).map((x) => `M${x * PITCH} 0V${top}`),
    ...upTo(height).map((y) => `M0 ${-y * PITCH}H${right}`),
  ];
  const corners =
    Math.min(width, height) < 13
      ? []
      : [3, width - 4].flatMap((x) => [
          [x, 3],
          [x, height - 4],
        ]);
  const middle = width % 2 && height % 2 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
  return h(
    "g",
    {},
    h("rect", {
      x: -MARGIN,
      y: top - MARGIN,
      width: right + 2 * MARGIN,
      height: 2 * MARGIN - top,
      rx: 9,
      fill: "url(#wood)",
    }),
    h("path", { d: lines.join(""), stroke: INK, "stroke-opacity": 0.5 }),
    h("path", { d: `M0 0H${right}V${top}H0Z`, fill: "none", stroke: INK, "stroke-opacity": 0.75, "stroke-width": 1.6 }),
    [...middle, ...corners].map(([x, y]) =>
      h("circle", { class: "star", cx: x * PITCH, cy: -y * PITCH, r: 3.6, fill: INK }),
    ),
    h(
      "g",
      { class: "coordinates", fill: "#66491d", "font-size": 12.5 },
      upTo(width).map((x) => h("text", { x: x * PITCH, y: 34 }, pointAt(x, 0)[0])),
      upTo(height).map((y) => h("text", { x: -30, y: 4.5 - y * PITCH }, y + 1)),
    ),
  );
});

/** @param {Color | undefined} color */
const penOn = (color) => (color === "black" ? "#eceded" : "#1c1e22");

/** @param {Stone} stone @param {boolean} hasNumber */
const stone = ({ point, color, number, isFaint }, hasNumber, kind = `stone ${color}`) =>
  onPoint(
    point,
    kind,
    h(
      "g",
      { opacity: isFaint ? 0.55 : null },
      !isFaint && h("circle", { cx: 1, cy: 2, r: 21, fill: "url(#shadow)" }),
      h("circle", { r: 18.7, fill: `url(#${color}-light)` }),
    ),
    hasNumber && number && caption(String(number), penOn(color)),
  );

/** Square, so that its value is not taken for a stone's number. @param {Hint} hint @param {boolean} hasText */
function hint({ point, text, tone }, hasText) {
  const [[fill, ink], [value, unit]] = [TONES[tone], text.split(/(%)$/)];
  const size = text.length > 3 ? 12.5 : 15;
  return onPoint(
    point,
    `hint ${tone}`,
    h("rect", {
      x: -17,
      y: -15,
      width: 34,
      height: 30,
      rx: 7,
      fill,
      stroke: ink,
      "stroke-opacity": tone === "best" ? 0.8 : 0.28,
      "stroke-width": 1.2,
    }),
    hasText &&
      h(
        "text",
        { y: size * 0.36, "font-size": size, "font-weight": 600, fill: ink },
        value,
        unit && h("tspan", { "font-size": 9.5 }, unit),
      ),
  );
}

/** A band under the stones, and a dot on each point that would carry the threat out. @param {Threat} threat */
function threatBand({ kind, stones, points }) {
  const color = kind === "four" ? "#d5321f" : "#e07a00";
  return h(
    "g",
    { class: `threat ${kind}`, fill: color },
    h("path", {
      d: `M${[...stones, ...points]
        .sort((one, other) => xy(one)[0] - xy(other)[0] || xy(one)[1] - xy(other)[1])
        .map(xy)
        .join("L")}`,
      fill: "none",
      stroke: color,
      "stroke-opacity": 0.4,
      "stroke-width": 9,
      "stroke-linecap": "round",
    }),
    points.map((point) => onPoint(point, "", h("circle", { r: 6 }))),
  );
}

/** @param {Scene} scene */
export function boardPicture(scene) {
  const {
    size: [width, height],
    stones,
    labels = [],
    marks = [],
    hints = [],
    better,
    badge,
    ghost,
  } = scene;
  const colors = new Map(stones.map(({ point, color }) => [point, color]));
  const noted = new Set([...labels, ...marks].map(([point]) => point));
  const hinted = new Set(hints.map(({ point }) => point));
  const box = [
    -MARGIN,
    (1 - height) * PITCH - MARGIN,
    (width - 1) * PITCH + 2 * MARGIN,
    (height - 1) * PITCH + 2 * MARGIN,
  ];
  /** @param {import("../ui/dom.js").Child} children */
  const layer = (children) => h("g", {}, children);
  /** Clears the lines under a note on an empty point. @param {string} point */
  const patch = (point) =>
    !colors.has(point) && !hinted.has(point) && h("circle", { class: "patch", r: 13, fill: WOOD });
  /** @param {string} point */
  const pen = (point) =>
    penOn(hints.find((hint) => hint.point === point)?.tone === "best" ? "black" : colors.get(point));

  return h(
    "svg",
    {
      viewBox: box.join(" "),
      "aria-hidden": true,
      "text-anchor": "middle",
      "font-family": "Roboto, Arial, sans-serif",
    },
    DEFINITIONS,
    grid(width, height),
    h("path", {
      class: "zone",
      fill: "#0b7268",
      "fill-opacity": 0.2,
      d: (scene.zone ?? [])
        .map((point) => `M${xy(point).map((at) => at - PITCH / 2)}h${PITCH}v${PITCH}h${-PITCH}z`)
        .join(""),
    }),
    layer(scene.threats?.map(threatBand)),
    layer(
      scene.fouls?.map((point) =>
        onPoint(
          point,
          "forbidden",
          h("path", { d: "M-7-7 7 7M7-7-7 7", stroke: "#c62f1e", "stroke-width": 4, "stroke-linecap": "round" }),
        ),
      ),
    ),
    layer(hints.map((each) => hint(each, !noted.has(each.point)))),
    layer(
      scene.branches?.map((point) =>
        onPoint(
          point,
          "branch",
          hinted.has(point) || noted.has(point)
            ? h("rect", {
                x: -18,
                y: -16,
                width: 36,
                height: 32,
                rx: 8,
                fill: "none",
                stroke: "#2456c4",
                "stroke-width": 2,
              })
            : h("circle", { r: 6, fill: "#2456c4", stroke: "#fff", "stroke-width": 1.5 }),
        ),
      ),
    ),
    better &&
      onPoint(
        better,
        "better",
        h("circle", {
          r: 16,
          fill: "#0b7268",
          "fill-opacity": 0.28,
          stroke: "#0a6b62",
          "stroke-width": 2.5,
          "stroke-dasharray": "5.2 3.2",
        }),
      ),
    h(
      "g",
      { id: "stones" },
      stones.map((each) => stone(each, !noted.has(each.point))),
    ),
    layer(
      scene.ringed?.map((point) =>
        onPoint(point, "ring", h("circle", { r: 17.6, fill: "none", stroke: "#e0452f", "stroke-width": 2.8 })),
      ),
    ),
    layer(
      marks.map(([point, shape]) =>
        onPoint(
          point,
          `mark ${shape}`,
          patch(point),
          h("path", {
            d: SHAPES[shape],
            fill: "none",
            stroke: pen(point),
            "stroke-width": 2.4,
            "stroke-linejoin": "round",
          }),
        ),
      ),
    ),
    layer(labels.map(([point, text]) => onPoint(point, "label", patch(point), caption(text, pen(point), 600)))),
    badge &&
      onPoint(
        badge.point,
        `badge ${badge.verdict}`,
        h(
          "g",
          { transform: "translate(16 -16) scale(.75)" },
          h("circle", { r: 14.5, fill: FAULTS[badge.verdict][1], stroke: "#fff", "stroke-width": 2 }),
          caption(FAULTS[badge.verdict][0], "#fff", 700),
        ),
      ),
    ghost && stone({ ...ghost, isFaint: true }, false, "ghost"),
  );
}
