import { globForPath } from "@x/permit";
import type { Rule, Ruleset } from "@x/shell";
import { blocklistRules } from "@x/toolbox";
import { configFileName } from "./file.ts";
import type { Settings } from "./settings.ts";

/** The files that say what the agent may do. */
export const protectedFileNames: readonly string[] = [configFileName, ".mcp.json"];

/** The rulesets that lie over every other: the file's rules, and then those that nothing lifts. */
export function rulesetsFor({ root, blocklist, unblocked, rules, trusted }: Settings): Ruleset[] {
  const configuration = protectedFileNames.map(
    (name): Rule => ({
      action: "deny",
      reason: "only a person may change the agent's own configuration",
      match: { kind: "path", access: "write", glob: `${globForPath(root)}/**/${inAnyCase(name)}/**` },
    }),
  );
  return [
    { name: configFileName, rules, restrictive: !trusted },
    { name: "nacre mcp", rules: [...blocklistRules(root, blocklist, unblocked), ...configuration] },
  ];
}

/** Some disks ignore case. */
function inAnyCase(name: string): string {
  return name.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
