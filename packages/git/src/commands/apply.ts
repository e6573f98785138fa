import { ancestorsOf, attempt, decode, SystemError, type Task } from "@x/kernel";
import { choice, flag, integer, type OptionValues, readText, text, unsupported } from "@x/utility";
import { contentOf } from "../diff/pairs.ts";
import { fatal, GitFailure, refusal } from "../failure.ts";
import { patchContent } from "../patches/content.ts";
import { type FilePatch, PatchReader, reversePatch } from "../patches/read.ts";
import { describePatches } from "../patches/summary.ts";
import { locateRepository } from "../repository/location.ts";
import { openRepository, openWithoutRepository, type Repository } from "../repository/repository.ts";
import { type Entry, isSame, modes, sortPaths } from "../repository/trees.ts";
import { blockedFailure, visibilityOf } from "../repository/visibility.ts";
import { defineStandalone } from "../subcommand.ts";
import { restorePaths } from "../worktree/checkout.ts";
import { requireSafePath } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const options = {
  check: flag("--check", "only see whether the patch applies"),
  index: flag("--index", "apply to the index too"),
  cached: flag("--cached", "apply only to the index"),
  reverse: flag("-R, --reverse", "undo the patch"),
  strip: integer("-p N", "drop N leading parts of each path", { default: 1 }),
  directory: text("--directory=ROOT", "put this before each path"),
  stat: flag("--stat", "show a graph in place of applying"),
  numstat: flag("--numstat", "show counts in place of applying"),
  summary: flag("--summary", "show creations, deletions and renames in place of applying"),
  apply: flag("--apply", "apply even with one of those"),
  recount: flag("--recount", "do not trust the counts in a hunk's heading"),
  zeroContext: flag("--unidiff-zero", "accept hunks with no context"),
  ignoreSpace: flag("--ignore-whitespace, --ignore-space-change", "ignore the amount of white space in context"),
  whitespace: choice("--whitespace=ACTION", "nowarn or warn: added lines are applied as they are", ["nowarn", "warn"]),
  allowEmpty: flag("--allow-empty", "accept a patch that changes nothing"),
  verbose: flag("-v, --verbose", "report progress"),
  threeWay: unsupported("-3, --3way", "apply without it, or use patch, which accepts changed context"),
  reject: unsupported("--reject", "use patch, which leaves .rej files"),
};

type Settings = OptionValues<typeof options>;

export const apply = defineStandalone({
  name: "apply",
  summary: "apply a patch, all of it or none",
  usage: "[OPTION]... [PATCH]...",
  options,
  *run(invocation, settings, { all }) {
    const { process } = invocation;
    const usesIndex = settings.index || settings.cached;
    const repository =
      usesIndex || (yield* locateRepository(invocation))
        ? yield* openRepository(invocation)
        : openWithoutRepository(invocation);
    const patches = yield* readPatches(repository, all.length > 0 ? all : ["-"], settings);
    const describes = settings.stat || settings.numstat || settings.summary;
    const applies = settings.apply || !(describes || settings.check);
    const worktree = yield* openWorktree(repository);
    const outcome =
      applies || settings.check ? yield* rehearse(worktree, patches, settings) : new Map<string, undefined>();
    yield* process.stdout.write(describePatches(patches, settings));
    if (!applies) return 0;
    const files = new Map([...outcome].flatMap(([path, entry]) => (entry ? [[path, entry] as const] : [])));
    yield* restorePaths(worktree, [...outcome.keys()], files, { index: usesIndex, files: !settings.cached });
    for (const patch of settings.verbose ? patches : [])
      yield* process.stderr.write(`Applied patch ${nameOf(patch)} cleanly.\n`);
    return 0;
  },
});

function nameOf({ old, now, move }: FilePatch): string {
  return move ? `${old.path} => ${now.path}` : (now.path ?? old.path)!;
}

/** With paths from the top. As in git, those outside the current directory are left out. */
function* readPatches(repository: Repository, names: readonly string[], settings: Settings): Task<FilePatch[]> {
  const { process, prefix } = repository;
  let patches: FilePatch[] = [];
  for (const name of names) {
    const content = name === "-" ? undefined : yield* attempt(process.files.readFile(name));
    if (content instanceof SystemError) throw refusal(`can't open patch '${name}': ${content.message}`, 128);
    const found = new PatchReader(
      content ? decode(content) : yield* readText(process, process.stdin),
      settings,
    ).readAll();
    if (found.length === 0 && !settings.allowEmpty)
      throw refusal('No valid patches in input (allow with "--allow-empty")', 128);
    patches = patches.concat(settings.reverse ? found.map(reversePatch).reverse() : found);
  }
  const root = settings.directory?.replace(/\/?$/, "/") ?? "";
  for (const { old, now, isGit } of patches)
    for (const side of [old, now]) side.path &&= (isGit ? "" : prefix) + root + side.path;
  visibilityOf(repository).requireInside(
    sortPaths(patches.flatMap(({ old, now }) => [old.path ?? [], now.path ?? []].flat())),
  );
  const isHere = ({ old, now }: FilePatch): boolean => (now.path ?? old.path)!.startsWith(prefix);
  for (const patch of patches) if (!isHere(patch)) yield* process.stderr.write(`Skipped patch '${nameOf(patch)}'.\n`);
  return patches.filter(isHere);
}

/** What each path would become. It writes nothing, and throws every problem at once. */
function* rehearse(
  worktree: Worktree,
  patches: readonly FilePatch[],
  settings: Settings,
): Task<Map<string, Entry | undefined>> {
  const { process, objects } = worktree.repository;
  const outcome = new Map<string, Entry | undefined>();
  const leaving = new Set(
    patches.flatMap(({ old, now, move }) => (old.path !== now.path && move !== "copy" ? (old.path ?? []) : [])),
  );
  const place = settings.cached || settings.index ? "index" : "working directory";
  function* original(path: string): Task<Entry | undefined> {
    requireSafePath(path);
    const staged = worktree.index.entries.get(path);
    const entry = settings.cached ? staged : yield* worktree.entry(path);
    if (settings.index && !isSame(entry, staged))
      throw refusal(`${path}: does not ${staged ? "match" : "exist in"} index`);
    return entry;
  }
  function* rehearseOne(patch: FilePatch): Task<void> {
    const { old, now, move } = patch;
    const blocked = [old.path, now.path].find((path) => path && worktree.visibility.isBlocked(path));
    if (blocked) throw blockedFailure(blocked, "no patch applies to it");
    const from =
      old.path === undefined
        ? undefined
        : outcome.has(old.path) && !move
          ? outcome.get(old.path)
          : yield* original(old.path);
    if (old.path && !from && mayCreate(patch)) return yield* rehearseOne({ ...patch, old: {} });
    if (old.path && !from)
      throw refusal(`${old.path}: ${place === "index" ? "does not exist in index" : "No such file or directory"}`);
    if (now.path && now.path !== old.path) {
      const isTaken = outcome.has(now.path)
        ? outcome.get(now.path)
        : !leaving.has(now.path) && (yield* original(now.path));
      if (isTaken || (!settings.cached && (yield* isOccupied(worktree, now.path, leaving))))
        throw refusal(`${now.path}: already exists in ${place}`);
    }
    const mode = now.mode ?? from?.mode ?? modes.file;
    if (![modes.file, modes.executable, modes.link].includes(mode))
      throw fatal(`${nameOf(patch)}: mode ${mode.toString(8)} is not supported`);
    const content = yield* patchContent(patch, yield* contentOf(objects, from), settings, process.budget);
    if (!now.path && content.length > 0)
      throw refusal(`removal patch leaves file contents\nerror: ${old.path}: patch does not apply`);
    if (old.path && move !== "copy" && !(move && outcome.has(old.path))) outcome.set(old.path, undefined);
    if (now.path) outcome.set(now.path, { mode, id: objects.draft(content) });
  }
  const problems: string[] = [];
  for (const patch of patches) {
    if (settings.verbose) yield* process.stderr.write(`Checking patch ${nameOf(patch)}...\n`);
    try {
      yield* rehearseOne(patch);
    } catch (error) {
      if (!(error instanceof GitFailure) || error.status !== 1) throw error;
      problems.push(error.message);
    }
  }
  for (const [path, entry] of outcome) {
    if (entry && ancestorsOf(path).some((ancestor) => outcome.get(ancestor)))
      problems.push(`error: affected file '${path}' is beyond a file or a symbolic link`);
  }
  if (problems.length > 0) throw new GitFailure(problems.join("\n"), 1);
  return outcome;
}

/** A plain patch need not say `/dev/null`: one hunk that only adds lines makes the file if there is none. */
function mayCreate({ isGit, now, hunks }: FilePatch): boolean {
  return !isGit && now.path !== undefined && hunks.length === 1 && hunks[0]!.lines.every((line) => line[0] === "+");
}

/** Whether a new file would displace a file above it, or files beneath it, that the patch does not remove. */
function* isOccupied(worktree: Worktree, path: string, leaving: ReadonlySet<string>): Task<boolean> {
  for (const ancestor of ancestorsOf(path)) {
    const stat = yield* worktree.stat(ancestor);
    if (stat && stat.type !== "directory" && !leaving.has(ancestor)) return true;
  }
  const directories = (yield* worktree.stat(path))?.type === "directory" ? [path] : [];
  for (const directory of directories) {
    for (const { name, type } of yield* worktree.repository.process.files.list(worktree.locate(directory))) {
      if (type === "directory") directories.push(`${directory}/${name}`);
      else if (!leaving.has(`${directory}/${name}`)) return true;
    }
  }
  return false;
}
