import type { Action, Match } from "@x/permit";

/** A file of a client's, already read. */
export interface ClientFile {
  /** As the person spelt it. */
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  readonly text: string;
}

/** Files of the host. */
export interface Files {
  readonly kind: "files";
  readonly access: "read" | "write";
  /** The directory that `glob` starts from. Without one, that is the project. */
  readonly base?: string | undefined;
  readonly glob: string;
  /** Narrows the glob. It gets a file's path from the project, and its absolute path. */
  readonly when?: ((spellings: readonly string[]) => boolean) | undefined;
}

export type Subject = Exclude<Match, { kind: "path" }> | Files;

/** One rule of a client's, in nacre's terms. */
export interface ClientRule {
  /** As it was written. */
  readonly text: string;
  readonly action: Action;
  /** What it covers. This may be more than was written if it restricts, and less if it allows. */
  readonly subjects: readonly Subject[];
  /** Of the rules that match, the highest rank decides, and within that the strictest. The default is 0. */
  readonly rank?: number | undefined;
  readonly reason?: string | undefined;
  /** Set if it names one of the client's tools, and nothing narrower. */
  readonly isWholeTool?: boolean | undefined;
  /** Set if `subjects` is not what was written: why not, and what holds instead. */
  readonly note?: string | undefined;
}

export type Translation = Pick<ClientRule, "subjects" | "isWholeTool" | "note">;

export interface ClientRules {
  readonly rules: readonly ClientRule[];
  /** Set if the last rule that matches decides, here or in a later file. */
  readonly isOrdered?: boolean;
  /** What the client does with a command that no rule matches, if the file says. */
  readonly unmatched?: Action | undefined;
}

/** The format of one client's permission files. */
export interface RuleFormat {
  readonly unmatched: Action;
  /** Throws if the file is malformed, since a rule that was skipped might be one that forbids. */
  read(file: ClientFile): ClientRules;
}

export const anyCommand: Subject = { kind: "argv-glob", glob: "*" };

export const anyFile = (access: Files["access"]): Files => ({ kind: "files", access, base: "/", glob: "**" });

export const leftOut = (why: string): Translation => ({ subjects: [], note: `left out, as ${why}` });

export const otherTool: Translation = leftOut("nacre has no such tool");

/** For a condition that cannot be tested here. A rule that restricts then holds without it. */
export function withoutCondition(action: Action, subjects: readonly Subject[], why: string): Translation {
  return action === "allow" ? leftOut(why) : { subjects, note: `made stricter, as ${why}` };
}
