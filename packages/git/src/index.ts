import type { LazyCommand } from "@x/kernel";

/** The part of a work tree that a shell has, when the repository lies elsewhere. Paths are as scripts spell them. */
export interface Subtree {
  /** Where that part is mounted. */
  readonly directory: string;
  /** The way to it from the top of the work tree, such as `pkg/web/`. Empty if it is the whole. */
  readonly prefix: string;
  /** Where the work tree's own git directory is mounted. */
  readonly gitDirectory: string;
  /** Where the one that linked work trees share is mounted. Unless the work tree is linked, the two are the same. */
  readonly commonDirectory: string;
}

export interface GitOptions {
  readonly subtree?: Subtree | undefined;
  /** Gives settings that count as the user's, beneath those of the shell's own `~/.gitconfig`. Keys are in small letters. */
  readonly settings?: (() => readonly (readonly [key: string, value: string])[]) | undefined;
}

/** `git`, for a shell's `commands`. Its code is loaded when a script first runs it. */
export function createGit(options: GitOptions = {}): LazyCommand {
  return {
    name: "git",
    summary: "inspect and change a git repository",
    load: async () => (await import("./git.ts")).createCommand(options),
  };
}

/** `createGit()`: it finds a repository by searching upwards for `.git`. */
export const git: LazyCommand = createGit();
