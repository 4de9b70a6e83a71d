// The engine, as three sessions that each answer one message at a time. So the rules never wait for
// a search, or for a busy book.

import { t } from "../text/language.js";
import { redraw } from "../ui/redraw.js";
import { connect } from "./link.js";

export const engine = {
  /** @type {Hello | null} */
  facts: null,
  /** Why it is down, if it is. @type {string | null} */
  failure: null,
  /** Counts its starts, so that questions which it took down with it are asked again. */
  starts: 0,
};

/** The page shows a failure once, and not for each message that it cost. */
export class EngineFailure extends Error {}

/**
 * @typedef {{text: string, resolve: (result: any) => void, reject: (cause: unknown) => void,
 *   signal?: AbortSignal, onNews?: (news: any) => void}} Question
 */

export class Channel {
  /** @type {Link | null} */
  #link = null;
  /** The first is being answered. @type {Question[]} */
  #queue = [];

  /**
   * A message that is aborted while it waits is dropped. One that is running gives what it has.
   * @template {keyof Messages} Kind
   * @param {Kind} kind @param {Messages[Kind][0]} body
   * @param {{signal?: AbortSignal, onNews?: (news: Messages[Kind][2]) => void}} [options]
   * @returns {Promise<Messages[Kind][1]>}
   */
  ask(kind, body, options = {}) {
    if (engine.failure !== null) return Promise.reject(new EngineFailure());
    const text = JSON.stringify({ [kind]: body });
    const limit = engine.facts?.max_message_bytes ?? Infinity;
    // The server would close the socket. A UTF-16 unit takes up to three bytes.
    if (3 * text.length > limit && new Blob([text]).size > limit)
      return Promise.reject(new Error(t("messageTooLarge", { limit: limit >> 20 })));
    return new Promise((resolve, reject) => {
      const question = { text, resolve, reject, ...options };
      options.signal?.addEventListener("abort", () => this.#abort(question));
      if (this.#queue.push(question) === 1) this.#send();
    });
  }

  close() {
    this.#link?.close();
    this.#link = null;
    for (const question of this.#queue.splice(0)) question.reject(new EngineFailure());
  }

  #send() {
    this.#link ??= connect((reply) => this.#receive(reply), fail);
    this.#link.send(this.#queue[0].text);
  }

  /** @param {Question} question */
  #abort(question) {
    const place = this.#queue.indexOf(question);
    if (place === 0) this.#link?.stop();
    else if (place > 0) this.#queue.splice(place, 1)[0].reject(question.signal?.reason);
  }

  /** @param {string} text */
  #receive(text) {
    const [reply, question] = [JSON.parse(text), this.#queue[0]];
    redraw();
    if ("news" in reply) return question.onNews?.(reply.news);
    this.#queue.shift();
    if (this.#queue.length) this.#send();
    if ("error" in reply) question.reject(new Error(reply.error));
    else question.resolve(reply.result);
  }
}

export const rules = new Channel();
export const search = new Channel();
export const store = new Channel();

/** @param {string} cause */
function fail(cause) {
  engine.failure = cause;
  for (const channel of [rules, search, store]) channel.close();
  redraw();
}

export async function startEngine() {
  engine.failure = null;
  engine.starts += 1;
  engine.facts = await rules.ask("hello", {});
}
