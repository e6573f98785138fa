import type { Denial, Effect, Gate } from "@x/kernel";
import { compileRule, type Matcher } from "./matchers.ts";
import { type Action, type Policy, parsePolicy } from "./policy.ts";

/** Makes the gate that holds scripts to a policy. Throws a `TypeError` that names the field if the policy is wrong. */
export function createGate(policy: Policy): Gate {
  const { default: fallback, rules } = parsePolicy(policy);
  const matchers = rules.map(compileRule).sort(byPrecedence);
  return {
    check(effect, process) {
      const matcher = matchers.find((candidate) => candidate.matches(effect, process.budget));
      const action = matcher?.rule.action ?? (fallsToDefault(effect) ? fallback : "allow");
      return action === "allow" ? undefined : refuse(effect, action, matcher, process.site?.line);
    },
  };
}

/** A deny always wins; between allow and ask the narrower wins, and a tie asks. */
function byPrecedence(left: Matcher, right: Matcher): number {
  const firstIf = (action: Action): number =>
    Number(right.rule.action === action) - Number(left.rule.action === action);
  return firstIf("deny") || right.narrowness - left.narrowness || firstIf("ask");
}

function fallsToDefault(effect: Effect): boolean {
  return effect.kind === "command" && effect.origin !== "builtin";
}

function refuse(effect: Effect, action: Action, matcher: Matcher | undefined, line: number | undefined): Denial {
  const source = matcher ? `the rule "${action} ${matcher.description}"` : "the permit's default";
  const verdict =
    action === "deny" ? `refused by ${source}` : `refused, as ${source} needs approval and nobody can give it`;
  const reason = matcher?.rule.reason;
  return { effect, message: `${describe(effect)}: ${verdict}${reason ? `: ${reason}` : ""}`, reason, line };
}

function describe(effect: Effect): string {
  switch (effect.kind) {
    case "command":
      return effect.argv[0] ?? "";
    case "file":
      return `${effect.access === "read" ? "reading" : "writing"} ${effect.path}`;
    case "request":
      return `${effect.method} ${effect.url}`;
  }
}
