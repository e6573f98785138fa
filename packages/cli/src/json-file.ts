import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, Failure } from "./failure.ts";

/** Reads JSON that a flag names. `label` starts the message if that fails. */
export function readJson(
  label: string,
  source: { readonly path: string; readonly cwd: string } | { readonly text: string },
): unknown {
  try {
    return JSON.parse("text" in source ? source.text : decodeText(readFileSync(resolve(source.cwd, source.path))));
  } catch (error) {
    throw new Failure(`${label}: ${error instanceof SyntaxError ? "not JSON: " : ""}${causeOf(error)}`);
  }
}

/** Windows saves text with a byte order mark, and sometimes as UTF-16. A path must never be misread. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
