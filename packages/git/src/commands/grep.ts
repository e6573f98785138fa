import { attempt, type Budget, type Clues, decode, type Listed, SystemError, type Task, turn } from "@x/kernel";
import {
  addBytes,
  compileRegex,
  filterLengthFor,
  mayHold,
  type Probe,
  probeFor,
  type Regex,
  type TextFilter,
} from "@x/pattern";
import { flag, integer, lastOf, list, type OptionValues } from "@x/utility";
import type { Fact } from "../cache/facts.ts";
import { colorOptions } from "../diff/options.ts";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { filesAt, splitRevisions } from "../history/revisions.ts";
import type { Objects } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { directoriesOf } from "../repository/staging.ts";
import { modes, type Snapshot, sortPaths } from "../repository/trees.ts";
import { blockedFailure, noteBlocked, visibilityOf } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { attributeLookup, countsAsBinary } from "../worktree/attributes.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec, relativeTo } from "../worktree/paths.ts";
import { findUntracked } from "../worktree/untracked.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const options = {
  patterns: list("-e PATTERN", "search for this; may be repeated"),
  dialect: lastOf(
    {
      basic: flag("-G, --basic-regexp", "the default"),
      extended: flag("-E, --extended-regexp", "patterns are extended"),
      perl: flag("-P, --perl-regexp", "patterns are Perl's"),
      fixed: flag("-F, --fixed-strings", "patterns are text"),
    },
    { default: "basic" },
  ),
  ignoreCase: flag("-i, --ignore-case", "ignore case"),
  wholeWord: flag("-w, --word-regexp", "match whole words"),
  invert: flag("-v, --invert-match", "select the lines that do not match"),
  numbers: flag("-n, --line-number", "show line numbers"),
  naming: lastOf({ never: flag("-h", "show no file names"), always: flag("-H", "the default") }),
  fullName: flag("--full-name", "show paths from the top"),
  summary: lastOf({
    matching: flag("-l, --files-with-matches, --name-only", "list the files that match"),
    others: flag("-L, --files-without-match", "list the files that do not"),
    count: flag("-c, --count", "count the lines in each file"),
  }),
  onlyMatching: flag("-o, --only-matching", "show only the parts that match"),
  quiet: flag("-q, --quiet", "print nothing"),
  most: integer("-m, --max-count=N", "stop at N lines in each file", { default: Infinity }),
  after: integer("-A, --after-context=N", "show N lines after each"),
  before: integer("-B, --before-context=N", "show N lines before each"),
  context: integer("-C, --context=N, -NUM", "show N lines around each", { default: 0 }),
  binaries: lastOf({ skip: flag("-I", "skip binary files"), text: flag("-a, --text", "treat binary files as text") }),
  nul: flag("-z, --null", "put NUL after a file's name"),
  cached: flag("--cached", "search the index"),
  untracked: flag("--untracked", "search untracked files too"),
  recursive: flag("-r, --recursive", "the default"),
  ...colorOptions,
};

type Settings = OptionValues<typeof options>;

interface Candidate {
  readonly origin: string;
  readonly path: string;
  read(): Task<Uint8Array | undefined>;
}

export const grep = defineSubcommand({
  name: "grep",
  summary: "search tracked files",
  usage: "[OPTION]... PATTERN [REVISION]... [[--] PATH...]",
  options,
  *run(repository, settings, operands) {
    const { stdout, budget } = repository.process;
    const words = [...operands.words];
    const afterDashes = operands.paths && [...operands.paths];
    const patterns =
      settings.patterns.length > 0 ? settings.patterns : (words.length > 0 ? words : (afterDashes ?? [])).splice(0, 1);
    if (patterns.length === 0) throw fatal("no pattern given");
    const { dialect, ignoreCase, wholeWord, before = settings.context, after = settings.context } = settings;
    const regex = compileRegex(
      patterns.flatMap((pattern) => pattern.split("\n")),
      { dialect, ignoreCase, wholeWord },
    );
    const { revisions, paths } = yield* splitRevisions(repository, { words, paths: afterDashes });
    const quote = settings.nul ? String : yield* quotingOf(repository);
    const pathspec = new Pathspec(repository, paths, ".");
    const needsMatch = !settings.invert && settings.summary !== "others";
    const clues = needsMatch ? regex.clues() : undefined;
    const attributesOf = attributeLookup(repository);
    const candidates = yield* withoutBlocked(
      repository,
      pathspec,
      yield* findCandidates(repository, revisions, pathspec, settings, clues),
    );
    let found = false;
    for (const { origin, path, read } of candidates) {
      const content = yield* read();
      if (!content) continue;
      if (budget.tick(4 + (content.length >> 8))) yield turn;
      if (needsMatch && !regex.mayMatchIn(content, budget)) continue;
      const isOpaque =
        settings.binaries !== "text" && countsAsBinary((yield* attributesOf(path)).get("diff"), [content]);
      if (isOpaque && settings.binaries === "skip") continue;
      const name = origin + quote(relativeTo(settings.fullName ? "" : repository.prefix, path));
      const report = search(name, content, isOpaque, regex, settings, budget);
      if (report === undefined) continue;
      if (settings.quiet) return 0;
      yield* stdout.write(found && before + after > 0 && !settings.summary ? `--\n${report}` : report);
      found = true;
    }
    return found ? 0 : 1;
  },
});

/** Passes over blocked files with a note, unless one was asked for by name. */
function* withoutBlocked(repository: Repository, pathspec: Pathspec, candidates: Candidate[]): Task<Candidate[]> {
  const { isBlocked } = visibilityOf(repository);
  const blocked = sortPaths(candidates.map(({ path }) => path).filter(isBlocked));
  const named = pathspec.patterns.find(({ path }) => blocked.includes(path));
  if (named) throw blockedFailure(named.word, "it cannot be searched", 128);
  yield* noteBlocked(
    repository,
    blocked.map((path) => relativeTo(repository.prefix, path)),
    "not searched",
  );
  return candidates.filter(({ path }) => !isBlocked(path));
}

function* findCandidates(
  repository: Repository,
  revisions: readonly string[],
  pathspec: Pathspec,
  { cached, untracked }: Settings,
  clues: Clues | undefined,
): Task<Candidate[]> {
  const probe = clues && probeFor(clues);
  const stored = (origin: string, files: Snapshot): Candidate[] =>
    sortPaths(files.keys())
      .filter((path) => pathspec.matches(path) && [modes.file, modes.executable].includes(files.get(path)!.mode))
      .map((path) => ({ origin, path, read: () => readIfLikely(repository.objects, files.get(path)!.id, probe) }));
  const trees: Candidate[][] = [];
  for (const revision of revisions) trees.push(stored(`${revision}:`, yield* filesAt(repository, revision)));
  if (revisions.length > 0) return trees.flat();
  const worktree = yield* openWorktree(repository);
  if (cached) return stored("", worktree.index.snapshot());
  const others = untracked ? (yield* findUntracked(worktree, pathspec, { ignored: "skip" })).others : [];
  const { files, stderr } = repository.process;
  const paths = [...worktree.index.paths().filter(pathspec.matches), ...others];
  const found = yield* scoutFor(worktree, paths, clues);
  return sortPaths(found.keys()).map((path) => ({
    origin: "",
    path,
    *read() {
      const listedIn = found.get(path);
      if (!listedIn && (yield* worktree.stat(path))?.type !== "file") return undefined;
      const content = yield* attempt(files.readFile(worktree.locate(path), { listedIn }));
      if (!(content instanceof SystemError)) return content;
      yield* stderr.write(`error: failed to read '${path}': ${content.message}\n`);
      return undefined;
    },
  }));
}

const filters: Fact<TextFilter> = { name: "filter", sizeOf: ({ byteLength }) => 200 + byteLength };

/** A blob, unless it is known not to hold what the probe looks for. */
function* readIfLikely(objects: Objects, id: string, probe: Probe | undefined): Task<Uint8Array | undefined> {
  if (!probe) return yield* objects.read(id);
  const filter = yield* objects.recall(filters, id, function* () {
    const content = yield* objects.read(id);
    const made = new Int32Array(filterLengthFor(content.length));
    addBytes(made, content, 0);
    return made;
  });
  return mayHold(filter, probe) ? yield* objects.read(id) : undefined;
}

/** These paths, less the files that are known not to hold the clues. One that is a regular file has its listing. */
function* scoutFor(
  worktree: Worktree,
  paths: readonly string[],
  clues: Clues | undefined,
): Task<Map<string, Listed | undefined>> {
  const overview = new Overview(worktree);
  const { scout } = overview;
  const found = new Map<string, Listed | undefined>();
  for (const [way, files] of directoriesOf(paths)) {
    const names = new Set(files.keys());
    const listed = yield* overview.listIfOpen(way);
    if (listed) {
      const regular = listed.survey.entries.filter(({ name, type }) => type === "file" && names.delete(name));
      const candidates = clues ? yield* scout.sift(listed, regular, clues) : regular;
      scout.expectIn(listed, candidates);
      for (const { name } of candidates) found.set(way + name, listed);
    }
    for (const name of names) found.set(way + name, undefined);
  }
  return found;
}

/** What to print for one file, or `undefined` if it is not selected. */
function search(
  name: string,
  content: Uint8Array,
  isBinary: boolean,
  regex: Regex,
  settings: Settings,
  budget: Budget,
): string | undefined {
  const { summary, nul, invert, before = settings.context, after = settings.context } = settings;
  const text = decode(content);
  const mayMatch = invert || regex.skipLines(text, 0, "\n", budget) < text.length;
  const lines = text === "" || !mayMatch ? [] : text.replace(/\n$/, "").split("\n");
  const hits = new Set<number>();
  for (let index = 0; index < lines.length && hits.size < settings.most; index++)
    if (regex.test(lines[index]!, budget) !== invert) hits.add(index);
  if (hits.size > 0 === (summary === "others")) return undefined;
  const lead = (sign: string): string => (settings.naming === "never" ? "" : name + (nul ? "\0" : sign));
  if (summary) return summary === "count" ? `${lead(":")}${hits.size}\n` : name + (nul ? "\0" : "\n");
  if (isBinary) return `Binary file ${name} matches\n`;
  const rows: string[] = [];
  let next = 0;
  for (const hit of hits) {
    if (before + after > 0 && next > 0 && hit - before > next) rows.push("--");
    for (next = Math.max(next, hit - before); next <= hit + after && next < lines.length; next++) {
      const sign = hits.has(next) ? ":" : "-";
      const start = lead(sign) + (settings.numbers ? `${next + 1}${nul ? "\0" : sign}` : "");
      for (const part of settings.onlyMatching ? matchesIn(lines[next]!, regex, budget) : [lines[next]!])
        rows.push(start + part);
    }
  }
  return asLines(rows);
}

function matchesIn(line: string, regex: Regex, budget: Budget): string[] {
  const parts: string[] = [];
  for (
    let match = regex.exec(line, 0, budget);
    match && match.end > match.start;
    match = regex.exec(line, match.end, budget)
  ) {
    parts.push(line.slice(match.start, match.end));
  }
  return parts;
}
