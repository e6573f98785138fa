import type { Flags, FlagValues } from "./flags/declare.ts";
import type { Launch } from "./launch.ts";

export interface Subcommand<Declared extends Flags = Flags> {
  /** The ways to call it, each without the leading `nacre`. */
  readonly usage: readonly string[];
  readonly description: string;
  readonly flags: Declared;
  /** Flags may follow `names`. Without this, flags come first, as in bash, and the operands are whatever follows. */
  readonly operands?: "none" | "names";
  /** Returns the exit status, or throws a `Failure`. */
  run(flags: FlagValues<Declared>, operands: readonly string[], launch: Launch): Promise<number>;
}

/** A subcommand's line in the help. Its code loads only when it is chosen. */
export interface SubcommandEntry {
  readonly name: string;
  readonly summary: string;
  load(): Promise<Subcommand>;
}

/** Gives `run` the types of the declared flags. */
export function defineSubcommand<Declared extends Flags>(subcommand: Subcommand<Declared>): Subcommand<Declared> {
  return subcommand;
}
