import { compareText, type Task } from "@x/kernel";
import { flag, integer, readLines } from "@x/utility";
import { formatPerson, parseSignature, type Signature, subjectOf } from "../history/commits.ts";
import { listCommits } from "../history/listing.ts";
import { readMailmap } from "../history/mailmap.ts";
import { selectionOptions } from "../history/selection.ts";
import { splitStarts } from "../history/starts.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { Pathspec } from "../worktree/paths.ts";

interface Contribution {
  readonly person: Signature;
  readonly subject: string;
}

export const shortlog = defineSubcommand({
  name: "shortlog",
  summary: "sum up the history by author",
  usage: "[OPTION]... [REVISION]... [[--] PATH...]",
  notes: "With no revision it reads the output of git log from stdin, as git does without a terminal. Add HEAD.",
  options: {
    ...selectionOptions,
    count: integer("--max-count=N, -NUM", "sum up at most N commits"),
    numbered: flag("-n, --numbered", "sort by the number of commits"),
    summary: flag("-s, --summary", "print only the counts"),
    email: flag("-e, --email", "show addresses too"),
    committers: { ...selectionOptions.committers, forms: [] },
    byCommitter: flag("-c, --committer", "group by committer"),
  },
  *run(repository, options, operands) {
    const { revisions, paths } = yield* splitStarts(repository, operands);
    const contributions = revisions
      ? (yield* listCommits(repository, options, revisions, new Pathspec(repository, paths))).map(({ commit }) => ({
          person: options.byCommitter ? commit.committer : commit.author,
          subject: subjectOf(commit),
        }))
      : yield* readLog(repository, options.byCommitter ? /^(?:Commit:|committer) (.*)/ : /^(?:Author:|author) (.*)/);
    const mailmap = yield* readMailmap(repository);
    const groups = new Map<string, string[]>();
    for (const { person, subject } of contributions.toReversed()) {
      const name = options.email ? formatPerson(mailmap(person)) : mailmap(person).name;
      if (!groups.has(name)) groups.set(name, []);
      groups.get(name)!.push(`      ${subject.replace(/^\s*(\[PATCH[^\]]*\])?\s*/, "")}`);
    }
    const sorted = [...groups].sort(
      ([name, lines], [otherName, others]) =>
        (options.numbered ? others.length - lines.length : 0) || compareText(name, otherName),
    );
    for (const [name, lines] of sorted) {
      const rows = options.summary
        ? [`${String(lines.length).padStart(6)}\t${name}`]
        : [`${name} (${lines.length}):`, ...lines, ""];
      yield* repository.process.stdout.write(asLines(rows));
    }
    return 0;
  },
});

/** A commit's subject is the first text after the blank line that ends its header. */
function* readLog({ process }: Repository, heading: RegExp): Task<Contribution[]> {
  const contributions: Contribution[] = [];
  let [written, isInHeader]: [string | undefined, boolean] = [undefined, false];
  for (const line of yield* readLines(process, process.stdin)) {
    if (written === undefined) [written, isInHeader] = [heading.exec(line)?.[1], true];
    else if (line === "") isInHeader = false;
    else if (!isInHeader) {
      contributions.push({ person: parseSignature(written), subject: line });
      written = undefined;
    }
  }
  return contributions;
}
