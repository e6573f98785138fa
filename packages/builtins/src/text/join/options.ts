import { encode } from "@x/kernel";
import { Failure, flag, list, type OptionValues, parsed, parseInteger, quote, text } from "@x/utility";
import { zeroTerminated } from "../lines.ts";
import { checkOrder } from "../order-check.ts";

/** A field of the output, counted from 0: the key, or one of a file's. */
export type OutputField = "key" | { readonly side: number; readonly index: number };

function parseField(argument: string): number {
  const number = parseInteger(argument) ?? 0;
  if (number < 1) throw new Failure(`invalid field number: ${quote(argument)}`);
  return number - 1;
}

function parseSeparator(argument: string): number {
  const bytes = encode(argument === "\\0" ? "\0" : argument || "\n");
  if (bytes.length > 1) throw new Failure(`multi-character tab ${quote(argument)}`);
  return bytes[0]!;
}

export function parseSide(argument: string): number {
  if (argument !== "1" && argument !== "2") throw new Failure(`invalid field number: ${quote(argument)}`);
  return Number(argument) - 1;
}

export function parseOutputFields(list: string): OutputField[] {
  return list.split(/[, \t]/).map((item) => {
    if (item === "0") return "key";
    if (!/^[012]/.test(item)) throw new Failure(`invalid file number in field spec: ${quote(item)}`);
    if (!/^[12]\./.test(item)) throw new Failure(`invalid field specifier: ${quote(item)}`);
    return { side: Number(item[0]) - 1, index: parseField(item.slice(2)) };
  });
}

export const joinOptions = {
  also: list("-a FILENUM", "also print the unpaired lines of file 1 or 2"),
  only: list("-v FILENUM", "print only the unpaired lines of file 1 or 2"),
  filler: text("-e TEXT", "put TEXT for a missing field", { default: "" }),
  ignoreCase: flag("-i, --ignore-case", "compare keys without regard to case"),
  key: parsed("-j FIELD", "join on FIELD of both files", parseField, { default: 0 }),
  firstKey: parsed("-1 FIELD", "join on FIELD of file 1", parseField),
  secondKey: parsed("-2 FIELD", "join on FIELD of file 2", parseField),
  formats: list("-o FORMAT", "print the fields in a list such as 0,1.2,2.3; auto for as many as the first lines have"),
  separator: parsed("-t CHAR", "CHAR parts the fields", parseSeparator),
  checkOrder,
  header: flag("--header", "pair the first lines whatever their keys"),
  zeroTerminated,
};

export type JoinOptions = OptionValues<typeof joinOptions>;
