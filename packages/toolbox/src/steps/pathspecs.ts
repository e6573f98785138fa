import { attempt, Budget, joinPath, nameOf, type Process, SystemError, type Task } from "@x/kernel";
import { compileGlob, escapeGlob } from "@x/pattern";
import { relativeGlob } from "@x/workspace/internal";
import type { Project } from "./project.ts";

interface Listed {
  /** From the project's root. */
  readonly path: string;
  readonly pattern: string;
  readonly isBlocked: boolean;
  readonly isDirectory: boolean;
}

/**
 * Pathspecs that keep git from what the block-list names, in history too. git cannot take an exclusion back, so a
 * pattern that also matches a free file of the project, such as `.env.example`, is spelt out around that file's name.
 */
export function* excludingPathspecs(project: Project, process: Process): Task<string[]> {
  const listed = yield* findListed(project, process);
  const globs = project.blocklist.flatMap((pattern) => {
    const glob = relativeGlob(pattern);
    const matches = listed.filter((one) => one.pattern === pattern);
    const free = matches.filter(({ isBlocked }) => !isBlocked);
    if (free.length === 0) return [glob, `${glob}/**`];
    const directory = glob.slice(0, glob.lastIndexOf("/") + 1);
    const names = free.map(({ path }) => nameOf(path));
    return [
      ...allBut(nameOf(glob), names).map((name) => directory + name),
      ...(free.some(({ isDirectory }) => isDirectory) ? [] : [`${glob}/**`]),
      ...matches.filter(({ isBlocked }) => isBlocked).map(({ path }) => escapeGlob(path)),
    ];
  });
  return globs.map((glob) => `:(top,exclude,glob)${glob}`);
}

function* findListed(project: Project, process: Process): Task<Listed[]> {
  const globs = project.blocklist.map((pattern) => compileGlob(relativeGlob(pattern), { pathname: true }));
  const listed: Listed[] = [];
  const directories = [""];
  for (const directory of directories) {
    const budget = new Budget();
    const entries = yield* attempt(process.files.list(joinPath(project.root, directory)));
    for (const { name, type } of entries instanceof SystemError ? [] : entries) {
      const [path, isDirectory] = [directory + name, type === "directory"];
      const patterns = project.blocklist.filter((_, index) => globs[index]!.matches(path, budget));
      const isBlocked = patterns.length > 0 && project.whyBlocked(process, joinPath(project.root, path)) !== undefined;
      listed.push(...patterns.map((pattern) => ({ path, pattern, isBlocked, isDirectory })));
      if (isDirectory && !isBlocked && name !== ".git" && name !== "node_modules") directories.push(`${path}/`);
    }
  }
  return listed;
}

/** Globs for what `STEM*` or `*STEM` matches besides these names. Any other glob gives none. */
function allBut(glob: string, names: readonly string[]): string[] {
  const [, start, end] = /^(?:([^*?[\\]*)\*|\*([^*?[\\]+))$/.exec(glob) ?? [];
  if (start !== undefined)
    return branches(
      [...start],
      names.map((name) => [...name]),
    ).map((parts) => parts.join(""));
  if (end === undefined) return [];
  const backwards = (text: string): string[] => [...text].reverse();
  return branches(backwards(end), names.map(backwards)).map((parts) => parts.reverse().join(""));
}

/** The ways to go on from a stem without spelling one of these words, each as the parts of a glob. */
function branches(stem: readonly string[], words: readonly (readonly string[])[]): string[][] {
  const spelt = stem.map(escapeGlob);
  const next = [...new Set(words.flatMap((word) => word[stem.length] ?? []))];
  const other = next.length > 0 ? `[!${next.join("").replace(/[\\\]-]/g, "\\$&")}]` : "?";
  return [
    ...(words.some(({ length }) => length === stem.length) ? [] : [spelt]),
    [...spelt, other, "*"],
    ...next.flatMap((letter) =>
      branches(
        [...stem, letter],
        words.filter((word) => word[stem.length] === letter),
      ),
    ),
  ];
}
