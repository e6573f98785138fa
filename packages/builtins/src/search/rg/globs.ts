import { IgnoreRule, PatternError } from "@x/pattern";
import { Failure } from "@x/utility";

/** The rules that some `--glob`s are. */
export function globRules(globs: readonly string[], ignoreCase = false): IgnoreRule[] {
  try {
    return globs.flatMap((glob) => IgnoreRule.parse(glob, { dialect: "ripgrep", ignoreCase }) ?? []);
  } catch (error) {
    throw error instanceof PatternError ? new Failure(error.message) : error;
  }
}
