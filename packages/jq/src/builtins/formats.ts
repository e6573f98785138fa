import * as codecs from "@x/codecs";
import {
  type Budget,
  ChunkDecoder,
  changeText,
  encode,
  isLong,
  lengthy,
  piecesOf,
  runTaskSync,
  type Task,
  TextBuilder,
  turn,
} from "@x/kernel";
import { type Builtins, slow } from "../engine/library.ts";
import { toJson, toText } from "../json/printer.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { reserveText } from "../values/operators.ts";
import { isContainer, type Value, wellFormed } from "../values/value.ts";

type Format = (value: Value, budget: Budget) => string;

function escaping(replacements: Readonly<Record<string, string>>): (text: string) => string {
  const pairs = [...Object.entries(replacements), ["\0", "\\0"] as const];
  return (text) => pairs.reduce((escaped, [from, to]) => escaped.replaceAll(from, to), text);
}

const escapeHtml = escaping({ "&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;" });
const escapeTsv = escaping({ "\\": "\\\\", "\t": "\\t", "\r": "\\r", "\n": "\\n" });
const escapeCsv = escaping({ '"': '""' });
const escapeShell = escaping({ "'": "'\\''" });

function joinWithin(
  items: readonly Value[],
  separator: string,
  budget: Budget,
  write: (item: Value) => string,
): string {
  let length = 0;
  const pieces = items.map((item) => {
    const piece = write(item);
    length += piece.length + 1;
    budget.require("maxStringSize", length);
    budget.charge(2 + (piece.length >> 6));
    return piece;
  });
  return pieces.join(separator);
}

function row(name: string, separator: string, quote: (text: string, budget: Budget) => string): Format {
  return (value, budget) => {
    if (!Array.isArray(value)) return raiseAbout(value, `cannot be ${name}-formatted, only array`);
    return joinWithin(value, separator, budget, (cell) => {
      if (isContainer(cell)) return raiseAbout(cell, "is not valid in a csv row");
      if (cell === null || Number.isNaN(cell)) return "";
      return typeof cell === "string" ? quote(cell, budget) : toJson(cell, budget);
    });
  };
}

const shellWords: Format = (value, budget) =>
  joinWithin(Array.isArray(value) ? value : [value], " ", budget, (word) => {
    if (isContainer(word)) return raiseAbout(word, "can not be escaped for shell");
    return typeof word === "string" ? `'${changeText(word, escapeShell, budget)}'` : toJson(word, budget);
  });

function ofText(convert: (text: string, budget: Budget) => string): Format {
  return (value, budget) => {
    const converted = convert(toText(value, budget), budget);
    reserveText(converted.length, budget);
    return converted;
  };
}

function encodeUri(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function decodeUri(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return raiseAbout(text, "is not a valid uri encoding");
  }
}

/** Runs a conversion, which for long text is lengthy work. */
function inSteps(convert: (text: string, budget: Budget) => Task<string>): Format {
  return ofText((text, budget) =>
    isLong(text) ? lengthy(budget, [convert, text], convert(text, budget)) : runTaskSync(convert(text, budget)),
  );
}

function* encodeBase64(text: string, budget: Budget): Task<string> {
  const bytes = encode(text);
  const sliceLength = 3 * 1024;
  const encoded = new TextBuilder(budget);
  for (let start = 0; start < bytes.length; start += sliceLength) {
    encoded.append(codecs.encodeBase64(bytes.subarray(start, start + sliceLength)));
    if (start > 0 && budget.tick(sliceLength >> 3)) yield turn;
  }
  return encoded.text;
}

function* decodeBase64(text: string, budget: Budget): Task<string> {
  const digits = text.split("=", 1)[0]!;
  if (/[^A-Za-z\d+/]/.test(digits)) raiseAbout(text, "is not valid base64 data");
  if (digits.length % 4 === 1) raiseAbout(text, "trailing base64 byte found");
  const decoder = new ChunkDecoder();
  let decoded = "";
  // A piece's length is a multiple of four.
  for (const piece of piecesOf(digits)) {
    decoded += wellFormed(decoder.push(codecs.decodeBase64(piece)));
    if (budget.tick(piece.length >> 3)) yield turn;
  }
  return decoded + wellFormed(decoder.end());
}

const formats = new Map<Value, Format>([
  ["text", toText],
  ["json", toJson],
  ["html", ofText((text, budget) => changeText(text, escapeHtml, budget))],
  ["uri", ofText((text, budget) => changeText(text, encodeUri, budget))],
  ["urid", ofText(decodeUri)],
  ["csv", row("csv", ",", (text, budget) => `"${changeText(text, escapeCsv, budget)}"`)],
  ["tsv", row("tsv", "\t", (text, budget) => changeText(text, escapeTsv, budget))],
  ["sh", shellWords],
  ["base64", inSteps(encodeBase64)],
  ["base64d", inSteps(decodeBase64)],
]);

function applyFormat(value: Value, budget: Budget, name: Value): string {
  const format = formats.get(name);
  if (format) return format(value, budget);
  return typeof name === "string" ? raise(`${name} is not a valid format`) : raiseAbout(name, "is not a valid format");
}

export const formatBuiltins: Builtins = { "format/1": slow(applyFormat) };
