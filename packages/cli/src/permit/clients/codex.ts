import { check, z } from "@x/schema";
import { commandsStartingWith } from "./commands.ts";
import { requestsTo } from "./hosts.ts";
import { type ClientRule, leftOut, type RuleFormat } from "./rules.ts";
import { readCalls, type StarlarkCall } from "./starlark.ts";

const actions = { allow: "allow", prompt: "ask", forbidden: "deny", deny: "deny" } as const;
const common = {
  decision: z.optional(z.enum(["allow", "prompt", "forbidden", "deny"])),
  justification: z.optional(z.string()),
};
const alternatives = z.union([z.string(), z.array(z.string())]);
const prefixRule = z.object({ ...common, pattern: z.array(alternatives).check(z.minLength(1)) });
const networkRule = z.object({ ...common, host: z.string() });

/** `*.rules`. The strictest rule that matches decides, and a command that none matches runs in the sandbox. */
export const codex: RuleFormat = {
  unmatched: "allow",
  read({ text }) {
    const calls = readCalls(text);
    const pinned = calls.filter(({ name }) => name === "host_executable");
    return {
      rules: calls
        .filter((call) => !pinned.includes(call))
        .map(translate)
        .concat(pinned.map(describePin)),
    };
  },
};

function translate({ name, line, positional, named }: StarlarkCall): ClientRule {
  const place = `line ${line}: `;
  if (name === "network_rule") {
    const { host, decision = "allow", justification: reason } = check(networkRule, named, name, place);
    return { text: `${name}(${host})`, action: actions[decision], reason, ...requestsTo(host, actions[decision]) };
  }
  if (name !== "prefix_rule")
    throw new SyntaxError(`${place}${name}: expected prefix_rule, network_rule or host_executable`);
  const given = { pattern: positional[0], decision: positional[1], ...named };
  const { pattern, decision = "allow", justification: reason } = check(prefixRule, given, name, place);
  const action = actions[decision];
  const prefixes = pattern.reduce<string[][]>(
    (heads, words) => heads.flatMap((head) => [words].flat().map((word) => [...head, word])),
    [[]],
  );
  return {
    text: `${name}(${pattern.map((words) => [words].flat().join("|")).join(" ")})`,
    action,
    reason,
    subjects: prefixes.flatMap((words) => commandsStartingWith(words, action)),
  };
}

function describePin({ name, named }: StarlarkCall): ClientRule {
  return { text: `${name}(${named.name})`, action: "allow", ...leftOut("--allow decides which programs there are") };
}
