import { kebabCase } from "@x/utility";
import { fitsTypes, isObject, propertiesOf, typesOf } from "../schema.ts";
import type { JsonSchema, ToolArguments } from "../tool.ts";

export interface CommandLine {
  /** From `--name value` and `name=value`. */
  readonly named: ReadonlyMap<string, unknown>;
  readonly json: ToolArguments | undefined;
}

/** Reads a tool's words. A value takes the type that its parameter has. */
export function parseCommandLine(words: readonly string[], schema: JsonSchema): CommandLine {
  const properties = propertiesOf(schema);
  const named = new Map<string, unknown>();
  let json: ToolArguments | undefined;
  for (let index = 0; index < words.length; index++) {
    const [, dashes, spelling, attached] = /^(--)?([^=-][^=]*)(?:=(.*))?$/s.exec(words[index]!) ?? [];
    if (spelling === undefined || (!dashes && attached === undefined)) {
      throw new Error(
        `unexpected argument ${JSON.stringify(words[index])}; give --name VALUE, name=VALUE or --json '{…}'`,
      );
    }
    const name = properties.has(spelling)
      ? spelling
      : ([...properties.keys()].find((known) => kebabCase(known) === spelling) ?? spelling);
    const property = properties.get(name);
    const text = attached ?? (takesWord(words[index + 1], property) ? words[++index] : undefined);
    if (dashes && name === "json") json = { ...json, ...parseObject(text ?? "", "--json") };
    else named.set(name, text === undefined ? true : toValue(text, property, named.get(name)));
  }
  return { named, json };
}

function takesWord(next: string | undefined, property: JsonSchema | undefined): boolean {
  const types = typesOf(property);
  if (next === undefined) return false;
  if (types.length === 1 && types[0] === "boolean") return next === "true" || next === "false";
  return types.length > 0 || !next.startsWith("--");
}

/** A list is given as JSON, or one item at a time. */
function toValue(text: string, property: JsonSchema | undefined, previous: unknown): unknown {
  const types = typesOf(property);
  if (types.includes("string")) return text;
  const value = parseJson(text);
  if (value !== undefined && fitsTypes(value, types)) return value;
  if (!types.includes("array")) return text;
  const item = property?.items === property ? text : toValue(text, property?.items, undefined);
  return [...(Array.isArray(previous) ? previous : []), item];
}

/** Digits that a number cannot hold exactly are left as text. */
function parseJson(text: string): unknown {
  try {
    return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseObject(text: string, origin: string): ToolArguments {
  const value = parseJson(text.replace(/^\ufeff/, ""));
  if (!isObject(value)) throw new Error(`${origin} must be one JSON object`);
  return value;
}
