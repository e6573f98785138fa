import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { conclude } from "../conclude.ts";
import { holdToList } from "../known-failures.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { update: { type: "boolean" } } });
const [list] = positionals;
if (list === undefined) conclude("known failures", ["usage: known-failures [--update] LIST < FAILING_IDS"]);
else conclude(list, holdToList(list, (await text(process.stdin)).split("\n").filter(Boolean), values.update ?? false));
