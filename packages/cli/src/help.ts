import { type Flag, toggle } from "./flags/declare.ts";
import type { Subcommand, SubcommandEntry } from "./subcommand.ts";

/** The flags that every subcommand has. */
export const standardFlags = {
  help: toggle(["-h", "--help"], "print this help"),
  version: toggle(["-v", "--version"], "print the version"),
};

export function helpFor({ usage, description, flags }: Subcommand, others: readonly SubcommandEntry[]): string {
  const flagRows = Object.values({ ...flags, ...standardFlags }).map((flag): Row => [spell(flag), flag.help]);
  const subcommandRows = others.map(({ name, summary }): Row => [name, summary]);
  return [
    usage.map((line, index) => `${index === 0 ? "Usage:" : "      "} nacre ${line}\n`).join(""),
    `${description}\n`,
    table("Flags", flagRows),
    ...(others.length > 0 ? [table("Subcommands", subcommandRows)] : []),
  ].join("\n");
}

type Row = readonly [term: string, meaning: string];

function spell({ spellings, placeholder }: Flag<unknown>): string {
  return spellings.join(", ") + (placeholder ? ` ${placeholder}` : "");
}

function table(title: string, rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return `${title}:\n${rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}\n`).join("")}`;
}
