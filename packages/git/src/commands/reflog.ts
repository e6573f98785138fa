import { integer } from "@x/utility";
import { fatal } from "../failure.ts";
import { parseSignature, readCommit } from "../history/commits.ts";
import { formatDate } from "../history/dates.ts";
import { CommitPrinter, printerOptions } from "../history/printer.ts";
import { resolveRef, unknownRevision } from "../history/revisions.ts";
import { isValidRef, shortenRef } from "../repository/refs.ts";
import { defineFamily, defineSubcommand } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";

const show = defineSubcommand({
  name: "reflog show",
  summary: "show where a reference has been",
  usage: "[OPTION]... [REFERENCE]",
  notes: "In a template, %gd is the entry's name and %gs is what happened.",
  options: { count: integer("-n, --max-count=N, -NUM", "show at most N entries"), ...printerOptions },
  *run(repository, options, { all }) {
    const { refs, objects, process } = repository;
    if (all.length > 1) throw fatal("showing several logs, or only some paths, is not supported");
    if (options.format && !options.format.isTemplate) throw fatal("git reflog takes only a template for its format");
    const [, word = "", skipped = "0"] = /^(.*?)(?:@\{(\d+)\})?$/s.exec(all[0] ?? "HEAD")!;
    const ref = yield* resolveRef(repository, word);
    const { branch } = yield* refs.head();
    if (!ref)
      throw all[0] ? unknownRevision(word) : fatal(`your current branch '${branch}' does not have any commits yet`);
    const template = `${options.longIds ? "%H" : "%h"}${options.decorate ? "%d" : ""} %gD: %gs`;
    const format = options.format ?? { format: template, isTemplate: true, terminates: true };
    const printer = new CommitPrinter(repository, { ...options, format }, new Pathspec(repository), "none");
    let left = options.count ?? Infinity;
    for (const [position, { id, before, message, line }] of (yield* refs.readLog(ref)).entries()) {
      if (position < Number(skipped) || (yield* objects.find(id))?.type !== "commit") continue;
      if (left-- === 0) break;
      const person = parseSignature(line.slice(`${before} ${id} `.length));
      const place = `@{${options.date ? formatDate(person, options.date, process.now()) : position}}`;
      const entry = { name: word + place, shortName: shortenRef(ref) + place, message, person };
      const commit = { ...(yield* readCommit(repository, id)), entry };
      yield* printer.print(commit, yield* printer.changesOf(commit));
    }
    return 0;
  },
});

const exists = defineSubcommand({
  name: "reflog exists",
  summary: "end with 0 if a reference has a log",
  usage: "REFERENCE",
  options: {},
  *run({ refs }, _, { all: [name = ""] }) {
    if (!isValidRef(name)) throw fatal(`invalid ref format: ${name}`);
    return (yield* refs.hasLog(name)) ? 0 : 1;
  },
});

export const reflog = defineFamily({
  name: "reflog",
  summary: "show where HEAD or a branch has been",
  actions: [show, exists],
  isAction: (word) => ["show", "exists", "expire", "delete", "list", "drop"].includes(word),
});
