// Line icons, on a grid of 20.

import { h } from "./dom.js";

const PATHS = {
  first: "M5 4v12M15 4l-6 6 6 6",
  back: "M13 4l-6 6 6 6",
  forward: "M7 4l6 6-6 6",
  last: "M15 4v12M5 4l6 6-6 6",
  plus: "M10 4v12M4 10h12",
  open: "M2.5 15.5v-11h5l1.7 2h7.3v2.5M2.5 15.5 5 9h13l-2.5 6.5z",
  share: "M10 12.5v-10M6.5 6 10 2.5 13.5 6M4 10.5v6h12v-6",
  settings: "M3 6h8M15 6h2M3 14h2M9 14h8M11 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M5 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  close: "M5 5l10 10M15 5 5 15",
  undo: "M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H9",
  redo: "M13 4l3.5 3.5L13 11M16 7.5H8A4.25 4.25 0 0 0 8 16h3",
  promote: "M10 17V7M5.5 11.5 10 7l4.5 4.5M4.5 3.5h11",
  remove: "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5",
  label: "M5 16 10 4l5 12M6.8 12h6.4",
  triangle: "M10 4l6.5 11.5h-13z",
  square: "M4.5 4.5h11v11h-11z",
  circle: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0",
  cross: "M5 5l10 10M15 5 5 15",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: PATHS[name] }));
