import { Failure } from "@x/utility";
import { actions } from "./actions.ts";
import { commandActions } from "./commands.ts";
import { fileTests } from "./file-tests.ts";
import { nameTests } from "./name-tests.ts";
import type { Primaries, Primary } from "./search.ts";
import { searchOptions } from "./search-options.ts";
import { newerThan, timeTests } from "./time-tests.ts";

const groups: Readonly<Record<string, Primaries>> = {
  "Options, which are always true": searchOptions,
  "Tests, where N may be +N for more or -N for less": { ...nameTests, ...fileTests, ...timeTests },
  Actions: { ...actions, ...commandActions },
};

const primaries = new Map(Object.values(groups).flatMap((group) => Object.entries(group)));

export function findPrimary(name: string): Primary | undefined {
  if (name === "-context") throw new Failure("invalid predicate -context: SELinux is not enabled.");
  return /^-newer..$/.test(name) ? newerThan(name) : primaries.get(name);
}

const lineWidth = 78;

/** The expression language, for `--help`. */
export function describePrimaries(): string {
  const paragraphs = Object.entries(groups).map(([title, group]) => {
    const lines = [`${title}:`, ""];
    for (const [name, { parameters }] of Object.entries(group)) {
      const synopsis = `  ${[name, ...parameters].join(" ")}`;
      if (lines.at(-1)!.length + synopsis.length > lineWidth) lines.push("");
      lines[lines.length - 1] += synopsis;
    }
    return lines.join("\n");
  });
  return ["Operators, tightest first:\n  ( E )  ! E  -not E  E E  E -a E  E -o E  E , E", ...paragraphs].join("\n\n");
}
