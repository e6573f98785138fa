import { kebabCase } from "@x/utility";
import { stringifyJson } from "../json.ts";
import { propertiesOf, takesFile, typesOf } from "../schema.ts";
import type { JsonSchema, Tool } from "../tool.ts";

const firstLine = (text: string): string => text.trim().split("\n", 1)[0]!;

function table(rows: readonly (readonly [string, string])[]): string {
  const width = rows.reduce((widest, [left]) => Math.max(widest, left.length), 0);
  return rows.map(([left, right]) => `${`  ${left.padEnd(width)}  ${right}`.trimEnd()}\n`).join("");
}

export function commandHelp(name: string, tools: ReadonlyMap<string, Tool>): string {
  const rows = [...tools].map(([subcommand, { description }]) => [subcommand, firstLine(description)] as const);
  return `Usage: ${name} SUBCOMMAND [--NAME VALUE]...\n\n${table(rows)}\nSee ${name} SUBCOMMAND --help for the parameters.\n`;
}

export function toolHelp(words: string, { description, input }: Tool): string {
  const rows = [...propertiesOf(input)].map(([name, property]) => {
    const notes = [
      firstLine(property.description ?? ""),
      input.required?.includes(name) ? "(required)" : "",
      property.readOnly ? "(read-only)" : "",
      property.default === undefined ? "" : `(default: ${stringifyJson(property.default)})`,
    ];
    return [`--${kebabCase(name)} <${placeholder(property)}>`, notes.filter(Boolean).join(" ")] as const;
  });
  const usage = `Usage: ${words} [--NAME VALUE | NAME=VALUE]... [--json OBJECT]\n`;
  const precedence = "A JSON object on standard input works too. Flags win, then --json.\n";
  return [usage, description && `${description.trim()}\n`, table(rows), precedence].filter(Boolean).join("\n");
}

function placeholder(property: JsonSchema): string {
  if (takesFile(property) || takesFile(property.items)) return "@FILE";
  return (property.enum ?? typesOf(property)).join("|") || "value";
}
