import { counted, flag, text } from "@x/utility";
import { fatal } from "../failure.ts";
import { peel, requireObject, resolveRef, resolveRevision } from "../history/revisions.ts";
import { findDestination, switchTo } from "../history/switching.ts";
import { unfinishedOperation } from "../operations/state.ts";
import { defineSubcommand } from "../subcommand.ts";
import { restoreFiles, sideOption } from "./restore.ts";

const shared = {
  detach: flag("-d, --detach", "go to a commit, on no branch"),
  track: flag("-t, --track", "make the new branch track where it starts"),
  noTrack: flag("--no-track", "make the new branch track nothing"),
  force: flag("-f, --force, --discard-changes", "throw local changes away"),
  quiet: flag("-q, --quiet", "print nothing"),
};

export const checkout = defineSubcommand({
  name: "checkout",
  summary: "switch branches, or restore files",
  usage: ["[OPTION]... [-b NEW] [BRANCH]", "[OPTION]... [COMMIT] [--] PATH..."],
  options: {
    create: text("-b NAME", "make a branch and switch to it"),
    recreate: text("-B NAME", "as -b, and reset the branch if it exists"),
    side: sideOption,
    ...shared,
  },
  *run(repository, options, { words, paths, all }) {
    const [first] = words;
    const created = options.create ?? options.recreate;
    if (all.length === Math.min(words.length, 1)) {
      const destination = yield* findDestination(repository, first, options);
      if (destination && options.side)
        throw fatal("--ours, --theirs and --merge take paths, and cannot switch branches");
      if (destination) {
        yield* switchTo(repository, destination, options);
        return 0;
      }
    }
    if (created !== undefined)
      throw fatal(`'${all.at(-1)}' is not a commit and a branch '${created}' cannot be created from it`);
    if (options.detach) throw fatal(`git checkout: --detach does not take a path argument '${all.at(-1)}'`);
    const isSource =
      first !== undefined && (yield* peel(repository, yield* resolveRevision(repository, first), "tree")) !== undefined;
    if (first !== undefined && paths && !isSource) throw fatal(`invalid reference: ${first}`);
    if (isSource && all.length === 1) throw fatal(`Cannot switch branch to a non-commit '${first}'`);
    const how = {
      source: isSource ? first : undefined,
      side: options.side,
      force: options.force,
      removes: false,
      index: isSource,
      files: true,
    };
    const count = yield* restoreFiles(repository, all.slice(Number(isSource)), how);
    if (paths || options.quiet || options.side === "merged") return 0;
    const origin = isSource
      ? yield* repository.objects.short(yield* requireObject(repository, first, "tree"))
      : "the index";
    yield* repository.process.stderr.write(`Updated ${counted(count, "path")} from ${origin}\n`);
    return 0;
  },
});

export const switchBranch = defineSubcommand({
  name: "switch",
  summary: "switch branches",
  usage: "[OPTION]... [-c NEW] [BRANCH]",
  options: {
    create: text("-c, --create=NAME", "make a branch and switch to it"),
    recreate: text("-C, --force-create=NAME", "as -c, and reset the branch if it exists"),
    ...shared,
  },
  *run(repository, options, { all: [word, extra] }) {
    if (extra !== undefined) throw fatal("only one reference expected");
    if ((word ?? options.create ?? options.recreate) === undefined && !options.detach)
      throw fatal("missing branch or commit argument");
    const destination = yield* findDestination(repository, word, options);
    if (!destination) throw fatal(`invalid reference: ${word === "-" ? "@{-1}" : word}`);
    const operation = yield* unfinishedOperation(repository);
    if (operation)
      throw fatal(
        `cannot switch branch during a ${operation}\nConsider "git ${operation} --abort" or "git ${operation} --quit".`,
      );
    if (destination.branch === undefined && !options.detach) {
      const ref = yield* resolveRef(repository, word!);
      const kind = ref?.startsWith("refs/tags/")
        ? "tag"
        : ref?.startsWith("refs/remotes/")
          ? "remote branch"
          : "commit";
      throw fatal(
        `a branch is expected, got ${kind} '${word}'\nhint: If you want to detach HEAD at the commit, try again with the --detach option.`,
      );
    }
    yield* switchTo(repository, destination, options);
    return 0;
  },
});
