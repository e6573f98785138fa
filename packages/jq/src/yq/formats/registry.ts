import type { Format } from "./format.ts";

/** Each library is fetched when its format is first used. */
export const formats = {
  yaml: async () => (await import("./yaml.ts")).yaml,
  json: async () => (await import("./json.ts")).json,
  toml: async () => (await import("./toml.ts")).toml,
  xml: async () => (await import("./xml.ts")).xml,
  csv: async () => (await import("./tables.ts")).csv,
  tsv: async () => (await import("./tables.ts")).tsv,
  props: async () => (await import("./properties.ts")).properties,
} satisfies Record<string, () => Promise<Format>>;

export type FormatName = keyof typeof formats;

const aliases = new Map(
  Object.entries({
    y: "yaml",
    yml: "yaml",
    j: "json",
    jsonl: "json",
    ndjson: "json",
    x: "xml",
    c: "csv",
    t: "tsv",
    p: "props",
    properties: "props",
  }),
);

export function formatNamed(word: string): FormatName | undefined {
  const name = aliases.get(word) ?? word;
  return Object.hasOwn(formats, name) ? (name as FormatName) : undefined;
}

export function formatOfFile(file: string): FormatName {
  return formatNamed(/\.(\w{3,})$/.exec(file)?.[1]?.toLowerCase() ?? "") ?? "yaml";
}
