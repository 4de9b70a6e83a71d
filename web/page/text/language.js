// Texts in the user's language.

import { settings } from "../settings.js";
import { LANGUAGES, TEXTS } from "./texts.js";

/** @typedef {keyof typeof TEXTS} TextKey */

const CODES = Object.keys(LANGUAGES);
const preferred = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => CODES.includes(code));

export const language = () => settings.language || preferred || "en";

/** A text, with each `{name}` filled in. @param {TextKey} key @param {Record<string, unknown>} [values] */
export const t = (key, values = {}) =>
  TEXTS[key][CODES.indexOf(language())].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** The text for a word of the engine's, or the word itself. @param {string} word */
export const translated = (word) => (Object.hasOwn(TEXTS, word) ? t(/** @type {TextKey} */ (word)) : word);
