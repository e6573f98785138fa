import { readdirSync, readFileSync } from "node:fs";

const verbs = [
  "flags",
  "in",
  "answer",
  "agent",
  "tool",
  "start",
  "finish",
  "same",
  "person",
  "want",
  "not",
  "restart",
] as const;

export type Verb = (typeof verbs)[number];

export interface Step {
  readonly verb: Verb;
  readonly text: string;
}

export interface Scenario {
  readonly name: string;
  readonly steps: readonly Step[];
}

export interface Group {
  readonly name: string;
  readonly scenarios: readonly Scenario[];
}

/** One group for each `.txt` file in a directory. */
export function readGroups(directory: URL): Group[] {
  return readdirSync(directory)
    .filter((file) => file.endsWith(".txt"))
    .map((file) => ({
      name: file.replace(/\.txt$/, ""),
      scenarios: parseScenarios(readFileSync(new URL(file, directory), "utf8")),
    }));
}

/** What comes before the first `===` describes the group. */
function parseScenarios(text: string): Scenario[] {
  const [, ...sections] = text.replace(/^#.*\n/gm, "").split(/^=== /m);
  return sections.map((section) => {
    const [name = "", ...entries] = section.trimEnd().split(/\n+(?=\S)/);
    if (entries.length === 0) throw new Error(`the scenario '${name}' has no steps`);
    return { name, steps: entries.map(parseStep) };
  });
}

function parseStep(entry: string): Step {
  const [, word, text = ""] = /^([a-z]+):[ \n]?(.*)$/s.exec(entry) ?? [];
  const verb = verbs.find((candidate) => candidate === word);
  if (!verb) throw new Error(`a step starts with one of ${verbs.join(", ")} and a colon, but this does not: ${entry}`);
  return { verb, text: text.replace(/^ {2}/gm, "") };
}
