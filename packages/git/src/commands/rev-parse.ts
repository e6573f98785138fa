import type { Task } from "@x/kernel";
import { flag, integer, lastOf, type OptionValues } from "@x/utility";
import { fatal } from "../failure.ts";
import { mergeBases } from "../history/merge-bases.ts";
import { parseRange, requireObject, resolveRef, resolveRevision, unknownRevision } from "../history/revisions.ts";
import { topOf } from "../repository/location.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { relativeTo } from "../worktree/paths.ts";

const options = {
  verify: flag("--verify", "require exactly one revision"),
  quiet: flag("-q, --quiet", "with --verify, fail without a message"),
  short: integer("--short[=N]", "shorten the id", { implied: "0" }),
  naming: lastOf({
    short: flag("--abbrev-ref", "print a reference's short name"),
    full: flag("--symbolic-full-name", "print its full name"),
  }),
  top: flag("--show-toplevel", "print the top of the work tree"),
  prefix: flag("--show-prefix", "print the way from there to here"),
  ascent: flag("--show-cdup", "print the way from here to there"),
  gitDirectory: flag("--git-dir", "print where .git is"),
  absolute: flag("--absolute-git-dir", "print that as an absolute path"),
  common: flag("--git-common-dir", "print the directory that linked work trees share"),
  inWorktree: flag("--is-inside-work-tree", "print true or false"),
  inGitDirectory: flag("--is-inside-git-dir", "print true or false"),
  bare: flag("--is-bare-repository", "print false: a bare one is not supported"),
  shallow: flag("--is-shallow-repository", "print true or false"),
};

export const revParse = defineSubcommand({
  name: "rev-parse",
  summary: "turn names into ids, and say where the repository is",
  usage: "[OPTION]... [REVISION]...",
  options,
  *run(repository, settings, { words, paths, given }) {
    const { stdout, files } = repository.process;
    const facts = yield* factsOf(repository);
    const verifies = settings.verify || settings.short !== undefined;
    for (let position = 0; position <= words.length; position++) {
      const earlier = given.filter((option) => option.position <= position);
      yield* stdout.write(
        asLines(earlier.flatMap(({ key, position: own }) => (own === position ? (facts.get(key) ?? []) : []))),
      );
      const word = words[position];
      if (word === undefined || verifies) continue;
      // A way of naming holds for the words after it.
      const lines = yield* describe(
        repository,
        word,
        earlier.some(({ key }) => key === "naming") ? settings : { ...settings, naming: undefined },
      );
      yield* stdout.write(asLines(lines ?? [word]));
      if (!lines && !(yield* files.probe(word, false))) throw unknownRevision(word);
    }
    if (!verifies) {
      if (paths) yield* stdout.write(asLines(["--", ...paths]));
      return 0;
    }
    const lines =
      words.length === 1 && !parseRange(words[0]!) ? yield* describe(repository, words[0]!, settings) : undefined;
    if (!lines && !settings.quiet) throw fatal("Needed a single revision");
    yield* stdout.write(asLines(lines ?? []));
    return lines ? 0 : 1;
  },
});

function* factsOf(repository: Repository): Task<Map<string, string>> {
  const { prefix, gitDirectory, commonDirectory, process } = repository;
  const root = topOf(repository);
  const isUsual = commonDirectory === `${root.replace(/\/$/, "")}/.git`;
  const isInside = prefix.startsWith(".git/");
  const facts: Partial<Record<keyof typeof options, string>> = {
    top: root,
    prefix,
    ascent: prefix.replace(/[^/]+/g, ".."),
    gitDirectory: isUsual && prefix === "" ? ".git" : gitDirectory,
    absolute: gitDirectory,
    common: isUsual ? relativeTo(prefix, ".git") : commonDirectory,
    inWorktree: String(!isInside),
    inGitDirectory: String(isInside),
    bare: "false",
    shallow: String((yield* process.files.probe(`${commonDirectory}/shallow`)) !== undefined),
  };
  return new Map(Object.entries(facts));
}

function* describe(
  repository: Repository,
  word: string,
  settings: OptionValues<typeof options>,
): Task<string[] | undefined> {
  const { naming, short } = settings;
  if (/^\^[^^]/.test(word)) return (yield* describe(repository, word.slice(1), settings))?.map((line) => `^${line}`);
  const range = parseRange(word);
  if (range) {
    const [from, to] = [
      yield* requireObject(repository, range.from, "commit"),
      yield* requireObject(repository, range.to, "commit"),
    ];
    if (!range.symmetric) return [to, `^${from}`];
    return [to, from, ...(yield* mergeBases(repository, from, [to])).map((base) => `^${base}`)];
  }
  const id = yield* resolveRevision(repository, word);
  if (!id) return undefined;
  if (!naming)
    return [short === undefined ? id : yield* repository.objects.short(id, short ? Math.max(4, short) : undefined)];
  const ref = yield* resolveRef(repository, word);
  if (!ref) return [];
  const { name } = yield* repository.refs.follow(ref);
  return [naming === "short" ? shortenRef(name) : name];
}
