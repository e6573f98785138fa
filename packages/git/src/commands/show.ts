import type { Task } from "@x/kernel";
import { flag, integer } from "@x/utility";
import { patchByDefault } from "../diff/options.ts";
import { fatal } from "../failure.ts";
import { formatPerson, parseHeaders, parseSignature, readCommit } from "../history/commits.ts";
import { formatDate } from "../history/dates.ts";
import { CommitPrinter, printerOptions } from "../history/printer.ts";
import {
  parseRange,
  readVisibleTree,
  requireVisibleBlob,
  resolveRevision,
  splitRevisions,
} from "../history/revisions.ts";
import type { GitObject } from "../repository/pack.ts";
import type { Repository } from "../repository/repository.ts";
import { modes } from "../repository/trees.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { Pathspec } from "../worktree/paths.ts";

export const show = defineSubcommand({
  name: "show",
  summary: "show commits, tags, directories and files",
  usage: "[OPTION]... [OBJECT]... [[--] PATH...]",
  options: {
    quiet: flag("-q, --quiet", "show no differences"),
    firstParent: flag("--first-parent", "compare a merge with its first parent"),
    count: integer("-n, --max-count=N, -NUM", ""),
    ...printerOptions,
  },
  *run(repository, options, operands) {
    const { revisions, paths } = yield* splitRevisions(repository, operands);
    if (revisions.some((word) => parseRange(word) || word.startsWith("^")) || (options.count ?? 1) !== 1)
      throw fatal("showing a range of commits is not supported; use git log -p");
    const settings = options.quiet ? options : patchByDefault(options);
    const printer = new CommitPrinter(
      repository,
      settings,
      new Pathspec(repository, paths),
      options.firstParent ? "first-parent" : "combined",
    );
    const { stdout } = repository.process;
    const shown = new Set<string>();
    for (const word of revisions.length > 0 ? revisions : ["HEAD"]) {
      let id = yield* resolveRevision(repository, word);
      if (!id)
        throw fatal(`your current branch '${(yield* repository.refs.head()).branch}' does not have any commits yet`);
      while (id) {
        const object: GitObject | undefined = yield* repository.objects.find(id);
        if (!object) throw fatal(`bad object ${word}`);
        if (object.type === "blob") {
          yield* requireVisibleBlob(repository, word, id);
          yield* stdout.write(object.content);
        } else if (object.type === "commit") {
          if (shown.has(id)) break;
          shown.add(id);
          const commit = yield* readCommit(repository, id);
          const pairs = yield* printer.changesOf(commit);
          if (pairs.length > 0 || (paths.length === 0 && !options.filter) || options.noPatch || options.quiet)
            yield* printer.print(commit, pairs);
        } else {
          const hasDetails = !options.oneline && !options.format?.isTemplate;
          const text =
            object.type === "tag"
              ? describeTag(object.content, hasDetails, options.date)
              : yield* listTree(repository, word, id);
          yield* stdout.write(printer.hasPrinted ? `\n${text}` : text);
          printer.hasPrinted = true;
        }
        id = object.type === "tag" ? parseHeaders(object.content).values("object")[0] : undefined;
      }
    }
    return printer.report.hasFaults ? 2 : 0;
  },
});

function describeTag(content: Uint8Array, hasDetails: boolean, dateStyle: string | undefined): string {
  const { values, message } = parseHeaders(content);
  const taggers = hasDetails ? values("tagger").map(parseSignature) : [];
  const details = taggers.flatMap((tagger) => [
    `Tagger: ${formatPerson(tagger)}`,
    `Date:   ${formatDate(tagger, dateStyle)}`,
  ]);
  return asLines([`tag ${values("tag")[0]}`, ...details, ""]) + message;
}

function* listTree(repository: Repository, word: string, id: string): Task<string> {
  const names = (yield* readVisibleTree(repository, word, id)).map(([name, { mode }]) =>
    mode === modes.tree ? `${name}/` : name,
  );
  return asLines([`tree ${word}`, "", ...names]);
}
