// What the book has for the position on the board.

import { store } from "./channels.js";
import { Lookup } from "./lookup.js";

export const book = new Lookup(store, "book");
