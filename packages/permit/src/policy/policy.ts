import type { Effect, FileEffect } from "@x/kernel";
import type { SimpleCommand } from "@x/parser";

export type Action = "allow" | "ask" | "deny";

/** Commands are matched after expansion, by the name of what will run, however the script spelt it. */
export type Match =
  | { readonly kind: "cmd-name"; readonly name: string }
  /** The command starts with these words. */
  | { readonly kind: "argv-vec"; readonly vec: readonly string[] }
  /** The whole command, word by word: `*` is any one word, and `**` any number. */
  | { readonly kind: "argv-shape"; readonly shape: readonly string[] }
  /** A command and its subcommands, with flags in any order, cluster or abbreviation. */
  | {
      readonly kind: "argv-flags";
      readonly head: readonly string[];
      readonly anyOf?: readonly string[];
      readonly allOf?: readonly string[];
    }
  /** A glob over the words, joined by spaces. `when` narrows it. */
  | { readonly kind: "argv-glob"; readonly glob: string; readonly when?: (argv: readonly string[]) => boolean }
  /** A test of the call in the script that led to the command. If it throws, the command is refused. */
  | { readonly kind: "ast-pred"; readonly predicate: (node: SimpleCommand, argv: readonly string[]) => boolean }
  /** All of nacre's own utilities, whose every effect is judged too, or all real programs. */
  | { readonly kind: "origin"; readonly origin: "utility" | "program" }
  /** A file, by its absolute path with links resolved. In the glob, `**` stands for any number of names. */
  | {
      readonly kind: "path";
      readonly access: "read" | "write";
      readonly glob: string;
      /** Narrows the glob: it is asked about each path that matches, and told which command reaches it. */
      readonly when?: {
        (path: string, effect: FileEffect, by: { readonly name?: string }): boolean;
        /** Spares walks from asking about each path: `false` says that it gives one answer for all under a directory. */
        readonly divides?: (directory: string) => boolean;
      };
    }
  /** A request to this origin, at or under this path. */
  | { readonly kind: "url"; readonly prefix: string; readonly methods?: readonly string[] }
  /** A request to `HOST[:PORT]`, where `*.` stands for subdomains. A real program's connection has the method `CONNECT`. */
  | { readonly kind: "host"; readonly host: string; readonly methods?: readonly string[] }
  /** A variable that is handed to a real program. The name is a glob. */
  | { readonly kind: "env"; readonly name: string };

export interface Rule {
  readonly action: Action;
  readonly match: Match;
  /** Shown to whoever is asked or refused. */
  readonly reason?: string;
}

export type Ruleset =
  | readonly Rule[]
  | {
      /** Such as that of a file. It tells whoever is refused where the rule came from. */
      readonly name?: string;
      readonly rules: readonly Rule[];
      /** For rules that are not trusted: one decides only where it is no looser than what lies beneath. */
      readonly restrictive?: boolean;
    };

export interface Policy {
  /** For utilities and real programs that no rule matches. All else is allowed unless a rule matches. */
  readonly default: Action;
  /** Short for one ruleset. */
  readonly rules?: readonly Rule[];
  /** The last that has a matching rule decides. */
  readonly rulesets?: readonly Ruleset[];
  /** Which denied commands stop a script before it starts: by default, those that are certain to be reached. */
  readonly precheck?: "certain" | "anywhere" | "off";
  /** Settles an `ask`. Without one, to ask is to refuse. */
  readonly prompter?: Prompter;
  /** What an earlier session has learnt from "always" answers. */
  readonly learnt?: readonly Rule[];
}

export interface Question {
  readonly effect: Effect;
  /** The effect in words, such as `git push origin` or `writing /etc/hosts`. */
  readonly summary: string;
  /** The line of the script, and the call there as it was written. */
  readonly line: number | undefined;
  readonly call: string | undefined;
  /** The rule that asks, or `undefined` if the policy's default does. */
  readonly rule: Rule | undefined;
  readonly source: string;
  /** What an "always" answer will cover. */
  readonly suggestion: Match;
  /** Aborted if the asking process ends first. */
  readonly signal: AbortSignal;
}

export type Choice = "allow-once" | "allow-always" | "deny-once" | "deny-always";

/** With a `match`, an "always" covers that instead of the suggestion. */
export type Answer = Choice | { readonly choice: Choice; readonly match?: Match };

export type Prompter = (question: Question) => Answer | PromiseLike<Answer>;
