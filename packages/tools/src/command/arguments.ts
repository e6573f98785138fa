import { kebabCase } from "@x/utility";
import { tryParseJson } from "../json.ts";
import { fitsTypes, isObject, propertiesOf, takesFile, typesOf } from "../schema.ts";
import type { JsonSchema, SourceTool, ToolArguments } from "../tool.ts";
import { FileReference } from "./files.ts";

export interface CommandLine {
  /** From `--name value` and `name=value`. */
  readonly named: ReadonlyMap<string, unknown>;
  readonly json: ToolArguments | undefined;
}

/** Reads a tool's words. A value takes the type that its parameter has. */
export function parseCommandLine(words: readonly string[], tool: SourceTool): CommandLine {
  const properties = propertiesOf(tool.input);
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
    if (dashes && name === "json") json = { ...json, ...parseObject(text ?? "", "--json", tool) };
    else named.set(name, text === undefined ? true : toValue(text, property, named.get(name), tool));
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
function toValue(text: string, property: JsonSchema | undefined, previous: unknown, tool: SourceTool): unknown {
  const types = typesOf(property);
  if (!tool.isInline && takesFile(property) && text.startsWith("@")) return new FileReference(text);
  if (types.includes("string")) return text;
  const value = tryParseJson(text, { decimals: !tool.isInline });
  // Where no type says that it is a number, a long row of digits is most likely a name.
  if (typeof value === "bigint" && types.length === 0) return text;
  if (value !== undefined && fitsTypes(value, types)) return value;
  if (!types.includes("array")) return text;
  const item = property?.items === property ? text : toValue(text, property?.items, undefined, tool);
  return [...(Array.isArray(previous) ? previous : []), item];
}

export function parseObject(text: string, origin: string, { isInline }: SourceTool): ToolArguments {
  const value = tryParseJson(text.replace(/^\ufeff/, ""), { decimals: !isInline });
  if (!isObject(value)) throw new Error(`${origin} must be one JSON object`);
  return value;
}
