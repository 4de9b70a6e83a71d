// A question that a view asks as it is drawn. Only the latest one counts.

import { engine } from "./channels.js";

/** @template {keyof Messages} Kind */
export class Lookup {
  #channel;
  #kind;
  #key = "";
  #abort = new AbortController();
  /** @type {Promise<Messages[Kind][1]> | null} */
  #answer = null;
  /** @type {Messages[Kind][1] | null} */
  #value = null;
  /** Why the latest question has no answer. */
  error = "";

  /** @param {import("./channels.js").Channel} channel @param {Kind} kind */
  constructor(channel, kind) {
    this.#channel = channel;
    this.#kind = kind;
  }

  /** The answer if it has come. The page is drawn again when it does. @param {Messages[Kind][0]} body */
  get(body) {
    this.ask(body);
    return this.#value;
  }

  /** @param {Messages[Kind][0]} body */
  ask(body) {
    const key = JSON.stringify([engine.starts, body]);
    if (key === this.#key && this.#answer) return this.#answer;
    this.#abort.abort();
    const { signal } = (this.#abort = new AbortController());
    [this.#key, this.#value, this.error] = [key, null, ""];
    this.#answer = this.#channel.ask(this.#kind, body, { signal });
    this.#answer.then(
      (value) => void (signal.aborted || (this.#value = value)),
      (cause) => void (signal.aborted || (this.error = cause.message)),
    );
    return this.#answer;
  }

  /** Has the next question asked anew, as the answer may have changed. */
  forget() {
    this.#key = "";
  }
}
