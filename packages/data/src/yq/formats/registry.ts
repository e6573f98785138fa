import { Failure } from "@x/utility";
import { explode, hasAliases } from "../nodes/aliases.ts";
import type { Node } from "../nodes/node.ts";
import type { Encoding, Format } from "./format.ts";
import { ini } from "./ini.ts";
import { json } from "./json.ts";
import { properties, shell } from "./properties.ts";
import { csv, tsv } from "./tables.ts";
import { base64, uri } from "./texts.ts";
import { decodeToml } from "./toml/decode.ts";
import { encodeToml } from "./toml/encode.ts";
import { decodeXml } from "./xml/decode.ts";
import { encodeXml } from "./xml/encode.ts";
import { decodeYaml } from "./yaml/decode.ts";
import { encodeYaml } from "./yaml/encode.ts";

const table = {
  yaml: { decode: decodeYaml, encode: encodeYaml },
  json,
  toml: { decode: decodeToml, encode: encodeToml },
  xml: { decode: decodeXml, encode: encodeXml },
  ini,
  props: properties,
  csv,
  tsv,
  base64,
  uri,
  shell,
};

export type FormatName = keyof typeof table;

export const formats: Record<FormatName, Format> = table;

const otherNames: Partial<Record<FormatName, string[]>> = {
  yaml: ["y", "yml"],
  json: ["j", "jsonl", "ndjson"],
  xml: ["x"],
  ini: ["i"],
  props: ["p", "properties"],
  csv: ["c"],
  tsv: ["t"],
  shell: ["s", "sh"],
};

export function formatNamed(word: string): FormatName | undefined {
  return (Object.keys(formats) as FormatName[]).find((name) => name === word || otherNames[name]?.includes(word));
}

export function formatOfFile(file: string): FormatName {
  if (/\.(hcl|tf|lua)$/i.test(file)) throw new Failure(`${file}: HCL and Lua are not supported`);
  return formatNamed(/\.(\w{3,})$/.exec(file)?.[1]?.toLowerCase() ?? "") ?? "yaml";
}

/** Only YAML has aliases, so the other formats are given a copy without them. */
export function encode(node: Node, format: FormatName, encoding: Encoding): string {
  const { heap, settings } = encoding;
  if (format === "yaml" || !hasAliases(node, heap.budget)) return formats[format].encode(node, encoding);
  return heap.briefly(() => {
    const plain = heap.copy(node);
    explode(plain, settings.mergesAsSpecified ? "specified" : "positional", heap);
    return formats[format].encode(plain, encoding);
  });
}
