import type { Task } from "@x/kernel";
import { flag } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import type { Operands } from "../subcommand.ts";
import { parseRange, splitRevisions, tipsUnder } from "./revisions.ts";

export const startOptions = {
  all: flag("--all", "start from every reference"),
  branches: flag("--branches", "start from every branch"),
  tags: flag("--tags", "start from every tag"),
  remotes: flag("--remotes", "start from every remote branch"),
  not: flag("--not", "leave out what the revisions after this lead to"),
};

const prefixes = new Map([
  ["all", "refs/"],
  ["branches", "refs/heads/"],
  ["tags", "refs/tags/"],
  ["remotes", "refs/remotes/"],
]);

/** The revisions that operands and `startOptions` name, in their order. With none named, they are `undefined`. */
export function* splitStarts(
  repository: Repository,
  operands: Operands,
): Task<{ revisions: string[] | undefined; paths: readonly string[] }> {
  const { words, given } = operands;
  const { paths } = yield* splitRevisions(repository, operands);
  const count = words.length - (operands.paths ? 0 : paths.length);
  let revisions: string[] | undefined;
  let isNegated = false;
  const add = (more: readonly string[]): void => {
    revisions = (revisions ?? []).concat(isNegated ? more.flatMap(negate) : more);
  };
  for (let position = 0; position <= count; position++) {
    for (const { key } of given.filter((option) => Math.min(option.position, count) === position)) {
      if (key === "not") isNegated = !isNegated;
      if (prefixes.has(key)) add(yield* tipsUnder(repository, prefixes.get(key)!));
    }
    if (position < count) add((yield* splitRevisions(repository, { words: [words[position]!], paths: [] })).revisions);
  }
  return { revisions, paths };
}

function negate(word: string): string[] {
  const range = parseRange(word);
  if (range?.symmetric) throw fatal(`--not with ${word} is not supported`);
  return range ? [range.from, `^${range.to}`] : [word.startsWith("^") ? word.slice(1) : `^${word}`];
}
