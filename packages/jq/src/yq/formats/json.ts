import { patiently, toTask } from "@x/kernel";
import { parseJsonValues } from "../../json/parser.ts";
import { toJson } from "../../json/printer.ts";
import type { Format } from "./format.ts";

export const json: Format = {
  *decode(text, budget) {
    const values = yield* toTask(patiently(budget, parseJsonValues, text, budget));
    return values.map((value) => ({ value }));
  },
  encode(value, budget, { indent, unwrap }) {
    if (unwrap && typeof value === "string") return `${value}\n`;
    return `${toJson(value, budget, { indent: indent > 0 ? " ".repeat(indent) : undefined })}\n`;
  },
};
