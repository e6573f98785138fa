import { toText } from "../../json/printer.ts";
import { isContainer, type Value } from "../../values/value.ts";
import { type Format, FormatError } from "./format.ts";

function escapeText(text: string): string {
  return text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t");
}

export const properties: Format = {
  decode() {
    throw new FormatError("properties are supported for output only");
  },
  encode(root, budget) {
    const lines = (value: Value, path: readonly string[]): string[] => {
      if (isContainer(value)) return [...value.entries()].flatMap(([key, item]) => lines(item, [...path, `${key}`]));
      const name = escapeText(path.join(".")).replace(/[ :=]/g, "\\$&");
      return [`${path.length > 0 ? `${name} = ` : ""}${escapeText(toText(value, budget))}\n`];
    };
    return lines(root, []).join("");
  },
};
