// The one modal dialog.

import { t } from "../text/language.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { noticeList } from "./notices.js";
import { redraw } from "./redraw.js";

/** @type {{title: import("../text/language.js").TextKey, body: () => import("./dom.js").Child} | null} */
let shown = null;

/** @param {NonNullable<typeof shown>["title"]} title @param {NonNullable<typeof shown>["body"]} body */
export function openDialog(title, body) {
  shown = { title, body };
  redraw();
}

export function closeDialog() {
  shown = null;
  document.querySelector("dialog")?.close();
  redraw();
}

export const hasDialog = () => shown !== null;

/** A modal dialog lies above all else, so notices go in it while it is open. */
export const dialogAndNotices = () =>
  shown
    ? h(
        "dialog",
        {
          key: shown,
          "aria-labelledby": "dialog-title",
          onmount: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
          oncancel: closeDialog,
          onpointerdown: (/** @type {Event} */ event) => void (event.target === event.currentTarget && closeDialog()),
        },
        h(
          "div",
          { class: "sheet" },
          h(
            "div",
            { class: "heading" },
            h("h2", { id: "dialog-title" }, t(shown.title)),
            iconButton("close", t("close"), closeDialog),
          ),
          shown.body(),
        ),
        noticeList(),
      )
    : noticeList();
