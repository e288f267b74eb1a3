import * as conatus from "conatus";
import * as node from "conatus/node";
import loop from "./loop.cjs";

await loop(conatus, node);
