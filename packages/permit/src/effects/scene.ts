import type { Value } from "./values.ts";

/** Something that a script may do, as far as its text tells. */
export type Foreseen = ForeseenFile | ForeseenRepository | Reservation;

export interface ForeseenFile {
  readonly kind: "file";
  /** To `list` is to learn names and attributes, and no contents. */
  readonly access: "read" | "list" | "write";
  /** Absolute, with links resolved if there is a disk to ask. Absent if only a run can tell. */
  readonly path?: string | undefined;
  readonly written: string;
  /** Set if, given a directory, it goes on to what lies beneath. */
  readonly beneath?: Beneath | undefined;
}

/** With `listing`, a command of nacre's prints each file that is reached, and a NUL. Otherwise they are not known. */
export interface Beneath {
  readonly listing?: { readonly argv: readonly string[]; readonly cwd: string } | undefined;
}

/** git looks for a repository from this directory, and goes by its configuration. */
export interface ForeseenRepository {
  readonly kind: "repository";
  readonly directory?: string | undefined;
  /** The arguments with which git prints, from the top, each file of its history that is shown, and a NUL. */
  readonly shown?: readonly string[] | undefined;
}

/**
 * - `doubt`: it could do anything, and only a run can tell.
 * - `caution`: it changes no file, but in a real shell it is not certainly harmless.
 */
export interface Reservation {
  readonly kind: "doubt" | "caution";
  readonly why: string;
}

/** What a check may ask about the files that a script would find. Paths are absolute. */
export interface Disk {
  /** With every link resolved, as far as the path exists. */
  realPath(path: string): string;
  /** Whether it is a directory that can be entered. */
  isDirectory(path: string): boolean;
  /** The names in a directory, or none if it is not one. */
  namesIn(path: string): readonly string[];
}

/** Where a command tells what it would do. */
export interface Scene {
  /** With `listing`, it reads those files beneath a directory which that command prints. `true` is any of them. */
  reads(file: Value, listing?: readonly Value[] | true): void;
  lists(file: Value): void;
  writes(file: Value, isTree?: boolean): void;
  /** Opens a file and writes to it. Unlike any other write, that does nothing to `/dev/null` and its kin. */
  printsTo(file: Value): void;
  usesRepository(shown?: readonly string[]): void;
  doubts(why: string): void;
  cautions(why: string): void;
  /** Starts another command: in a process of its own, or in this shell. */
  runs(argv: readonly Value[], where?: "here" | "perhaps"): void;
  /** Runs shell text: in a new shell, or in this one. Without text, a new shell reads its standard input. */
  interprets(text: string | undefined, where?: "here"): void;
  /** The command's standard input, if the script spells it out. */
  input(): string | undefined;
  /** Gives a variable a value in this shell. */
  assigns(name: string, value?: Value): void;
  /** Hands a variable to the command that it starts. */
  exports(name: string, value: Value): void;
  /** Changes this shell's directory, as `cd` does. */
  enters(directory: Value): void;
  /** The same scene for a command that has changed its own directory. */
  within(directory: Value): Scene;
}

/** Declares what a command does with these arguments, in real bash with the GNU tools as in nacre. */
export type Describer = (args: readonly Value[], scene: Scene) => void;

export type Describers = Readonly<Record<string, Describer>>;
