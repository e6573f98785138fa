import type { Budget, Effect } from "@x/kernel";
import { PathGlob } from "./path-glob.ts";
import type { Rule } from "./policy.ts";

/** A rule, made ready to test effects. */
export interface Matcher {
  readonly rule: Rule;
  /** How much the rule pins down. Between allow and ask, the greater wins. */
  readonly narrowness: number;
  /** The rule's match, as a message shows it. */
  readonly description: string;
  matches(effect: Effect, budget: Budget): boolean;
}

export function compileRule(rule: Rule): Matcher {
  const { match } = rule;
  switch (match.kind) {
    case "cmd-name":
      return {
        rule,
        narrowness: 1,
        description: `cmd-name ${match.name}`,
        matches: (effect) => effect.kind === "command" && effect.argv[0] === match.name,
      };
    case "path": {
      const glob = new PathGlob(match.glob);
      return {
        rule,
        narrowness: match.glob.replace(/[*?]/g, "").length,
        description: `path ${match.access} ${match.glob}`,
        matches(effect, budget) {
          if (effect.kind !== "file" || effect.access !== match.access) return false;
          // Moving a directory moves all that is protected under it, but allowing a part does not allow the whole.
          if (effect.subtree && rule.action !== "allow") return glob.reaches(effect.path, budget);
          return glob.matches(effect.path, budget);
        },
      };
    }
  }
}
