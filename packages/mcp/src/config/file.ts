import { parsePolicy } from "@x/permit";
import type { Rule } from "@x/shell";
import { ecosystems, sandboxLevels } from "@x/toolbox";
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { nearest } from "./nearest.ts";

export const configFileName = ".nacre.toml";
export const toolStyles = ["shell", "typed", "both"] as const;
/** A timer cannot wait much longer than this many seconds. */
export const maxTimeoutSecs = 2_000_000;

const pathPattern = z
  .string()
  .regex(/^[^{]+$/, "expected a glob without braces")
  .regex(
    /^(?![!~\s])(?!.*\\\w).*\S$/s,
    "expected a glob with / between names, no space at either end, and no leading ! or ~",
  )
  .refine(
    (glob) => !/(^|\/)\.\.?(\/|$)|^\/*$/.test(glob.replace(/^\.\//, "")),
    "expected a path inside the project, without . or ..",
  );

const sections = {
  server: z.strictObject({
    timeout_secs: z.number().positive().max(maxTimeoutSecs).optional(),
    max_output_lines: z.int().min(2).optional(),
    max_output_chars: z.int().min(1000).optional(),
    client_timeout_secs: z.number().positive().max(maxTimeoutSecs).optional(),
    history_size: z.int().min(0).optional(),
    tools: z.enum(toolStyles).optional(),
    write_through: z.boolean().optional(),
    rtk: z.boolean().optional(),
  }),
  project: z.strictObject({ root: z.string().min(1).optional(), ecosystem: z.enum(ecosystems).optional() }),
  sandbox: z.strictObject({
    default_level: z.enum(sandboxLevels).optional(),
    path_blocklist: z.array(pathPattern).optional(),
    programs: z.array(z.string().regex(/^[^/\s]+$/, "expected a program's name, without a path")).optional(),
  }),
  permit: z.strictObject({ rules: z.array(z.unknown()).optional() }),
};

const schema = z.strictObject(sections).partial();

export type ConfigFile = Omit<z.infer<typeof schema>, "permit"> & { readonly rules: readonly Rule[] };

/** What is wrong with the configuration. Each line of the message names a line of the file. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
}

type KeyPath = readonly PropertyKey[];
type Fault = readonly [path: KeyPath, message: string];

export function parseConfig(text: string): ConfigFile {
  const { data, error } = schema.safeParse(parseToml(text));
  if (error) throw describeFaults(text, error.issues.flatMap(faultsOf));
  const { permit, ...settings } = data;
  try {
    return { ...settings, rules: parsePolicy({ default: "ask", rules: permit?.rules ?? [] }).rulesets[0]!.rules };
  } catch (refusal) {
    const { issues } = (refusal as Error).cause as z.ZodError;
    throw describeFaults(
      text,
      issues.map((issue) => ({ ...issue, path: ["permit", ...issue.path] })).flatMap(faultsOf),
    );
  }
}

function parseToml(text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new ConfigError(`${configFileName}:${error.line}: ${error.message.split("\n")[0]}`);
  }
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code !== "unrecognized_keys") return [[issue.path, issue.message]];
  return issue.keys.map((key) => [[...issue.path, key], `unknown key; ${suggestKey(key, issue.path)}`]);
}

function suggestKey(key: string, parent: KeyPath): string {
  const shapes = Object.entries(sections).map(([name, { shape }]) => ({ name, keys: Object.keys(shape) }));
  const home = parent.length < 2 && shapes.find(({ keys }) => keys.includes(key));
  if (home) return `it belongs under [${home.name}]`;
  const known = [
    shapes.map(({ name }) => name),
    shapes.find(({ name }) => name === parent[0])?.keys,
    undefined,
    ["action", "match", "reason"],
  ][parent.length];
  if (!known) return "this kind of match has no such field";
  const guess = nearest(key, known);
  return guess ? `did you mean ${guess}?` : `expected one of ${known.join(", ")}`;
}

function describeFaults(text: string, faults: readonly Fault[]): ConfigError {
  const lines = faults.map(
    ([path, why]) => `${configFileName}:${lineOf(text, path)}: ${z.core.toDotPath(path)}: ${why}`,
  );
  return new ConfigError(lines.join("\n"));
}

/** The parser keeps no positions, so this finds the first statement after which the key, or else its table, exists. */
function lineOf(text: string, path: KeyPath): number {
  const lines = text.split(/(?<=\n)/);
  let start = 1;
  for (let end = 1; end <= lines.length; end++) {
    let value: unknown;
    try {
      value = parse(lines.slice(0, end).join(""));
    } catch {
      continue;
    }
    for (const key of path) value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    if (value !== undefined) return start;
    start = end + 1;
  }
  return path.length > 1 ? lineOf(text, path.slice(0, -1)) : 1;
}
