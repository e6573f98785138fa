import type { Regex } from "@x/pattern";

/** What sed needs of a regular expression. */
export type Search = Pick<Regex, "groupCount" | "test" | "exec">;

export type Address =
  | { readonly kind: "line"; readonly line: number }
  | { readonly kind: "every"; readonly first: number; readonly step: number }
  | { readonly kind: "last" }
  /** An empty expression stands for whichever was used last. */
  | { readonly kind: "regex"; readonly regex: Search | undefined }
  /** `+N` and `~N`, which end a range. */
  | { readonly kind: "count" | "multiple"; readonly amount: number };

export interface Selection {
  readonly from?: Address;
  readonly to?: Address;
  readonly negated: boolean;
}

/** Text, the number of a group, or one of `\L`, `\U`, `\E`, `\l` and `\u`. */
export type ReplacementPart = string | number | { readonly conversion: "L" | "U" | "E" | "l" | "u" };

export interface Substitution {
  readonly name: "s";
  readonly regex: Search | undefined;
  readonly replacement: readonly ReplacementPart[];
  readonly global: boolean;
  /** The first match to replace, from 1. */
  readonly occurrence: number;
  /** What follows a replacement, in order: printing and evaluating. */
  readonly effects: readonly ("p" | "e")[];
  readonly file: string | undefined;
}

export type PlainName = "=" | "d" | "D" | "F" | "g" | "G" | "h" | "H" | "n" | "N" | "p" | "P" | "x" | "z";

export interface TextAction {
  readonly name: "a" | "i" | "c" | "e";
  /** Empty, or lines that each end in a newline. A later script can go on with it. */
  text: string;
}

export interface Jump {
  /** A block jumps past its end when it is not selected. */
  readonly name: "{" | "b" | "t" | "T";
  /** The index of an instruction, set once the label or the brace is found. */
  target: number;
}

export type Action =
  | { readonly name: PlainName }
  | TextAction
  | Jump
  | Substitution
  | { readonly name: "q" | "Q" | "l"; readonly number: number | undefined }
  /** `prepend` is `0r`. */
  | { readonly name: "r" | "prepend" | "R" | "w" | "W"; readonly file: string }
  | { readonly name: "y"; readonly mapping: ReadonlyMap<string, string> };

export interface Instruction {
  readonly selection: Selection;
  readonly action: Action;
}

/** A whole script, with blocks and labels turned into jumps. */
export interface Program {
  readonly instructions: readonly Instruction[];
  /** Set by `#n` on the first line. */
  readonly quiet: boolean;
  /** Where a fault that shows only at run time is said to lie. */
  readonly place: string;
}

/** The options that bear on how a script is read. As in GNU's, each holds only for the scripts that follow it. */
export interface Syntax {
  readonly extended: boolean;
  readonly posix: boolean;
  readonly sandbox: boolean;
  readonly nullData: boolean;
  /** The `C` locale. */
  readonly bytewise: boolean;
}
