// What the rules say of the position on the board. The page knows none of its own.

import { rules } from "./channels.js";
import { Lookup } from "./lookup.js";

export const referee = new Lookup(rules, "view");
