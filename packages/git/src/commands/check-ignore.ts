import { ancestorsOf } from "@x/kernel";
import { flag, readLines } from "@x/utility";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { ignores, loadIgnoreLookup, type Verdict } from "../worktree/ignores.ts";
import { fromTop, Pathspec } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const checkIgnore = defineSubcommand({
  name: "check-ignore",
  summary: "tell which paths are ignored, and why",
  usage: "[OPTION]... PATH...",
  options: {
    verbose: flag("-v, --verbose", "show the rule that decides, even one that starts with !"),
    nonMatching: flag("-n, --non-matching", "with -v, also show paths that no rule matches"),
    quiet: flag("-q, --quiet", "print nothing"),
    noIndex: flag("--no-index", "judge tracked files too"),
    stdin: flag("--stdin", "read the paths from stdin"),
    nul: flag("-z", "with --stdin, read and write fields that end with NUL"),
  },
  *run(repository, { verbose, nonMatching, quiet, noIndex, stdin, nul }, { all }) {
    const { process } = repository;
    if (stdin && all.length > 0) throw fatal("cannot specify pathnames with --stdin");
    if (!stdin && nul) throw fatal("-z only makes sense with --stdin");
    if (!stdin && all.length === 0) throw fatal("no path specified");
    if (quiet && all.length > 1) throw fatal("--quiet is only valid with a single pathname");
    if (quiet && verbose) throw fatal("cannot have both --quiet and --verbose");
    if (nonMatching && !verbose) throw fatal("--non-matching is only valid with --verbose");
    const worktree = yield* openWorktree(repository);
    const tracked = noIndex ? [] : worktree.index.paths();
    const judge = yield* loadIgnoreLookup(repository);
    const quote = yield* quotingOf(repository);
    let status = 1;
    for (const word of stdin ? yield* readLines(process, process.stdin, nul ? "\0" : "\n") : all) {
      const path = fromTop(repository, word);
      let verdict: Verdict | undefined;
      if (!tracked.some(new Pathspec(repository, [word]).matches)) {
        const isDirectory = word.endsWith("/") || (yield* worktree.stat(path))?.type === "directory";
        for (const part of [...ancestorsOf(path), path]) {
          verdict = yield* judge(part, isDirectory || part !== path);
          if (ignores(verdict)) break;
        }
      }
      if (!verbose && !ignores(verdict)) verdict = undefined;
      if (verdict) status = 0;
      if (quiet || !(verdict || nonMatching)) continue;
      const [file, number, written] = [verdict?.file ?? "", verdict?.rule.line ?? "", verdict?.rule.written ?? ""];
      const [fields, line] = verbose
        ? [[file, String(number), written, word], `${quote(file)}:${number}:${written}\t${quote(word)}`]
        : [[word], quote(word)];
      yield* process.stdout.write(nul ? asLines(fields, "\0") : `${line}\n`);
    }
    return status;
  },
});
