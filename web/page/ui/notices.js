// Short notices. An error stays until it is dismissed, or a later notice takes its place.

import { h } from "./dom.js";
import { redraw } from "./redraw.js";

const MOST = 3;
const SHOWN_MS = 5000;

/** @type {{text: string, kind: string}[]} */
let notices = [];

/** @param {string} text @param {"news" | "error"} [kind] */
export function tell(text, kind = "news") {
  const notice = { text, kind };
  notices = [...notices.filter((other) => other.text !== text), notice].slice(-MOST);
  if (kind === "news") setTimeout(() => dismiss(notice), SHOWN_MS);
  redraw();
}

/** @param {unknown} notice */
function dismiss(notice) {
  notices = notices.filter((other) => other !== notice);
  redraw();
}

export const noticeList = () =>
  h(
    "div",
    { class: "notices", role: "status" },
    notices.map((notice) =>
      h("button", { class: `notice ${notice.kind}`, onclick: () => dismiss(notice) }, notice.text),
    ),
  );
