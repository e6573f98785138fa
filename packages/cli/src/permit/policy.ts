import { resolve } from "node:path";
import { type CheckedPolicy, parsePolicy, protectPaths } from "@x/permit";
import { defaultRules, type Policy, type Prompter, type Rule, type Ruleset } from "@x/shell";
import { Failure } from "../failure.ts";
import { type FlagValues, text } from "../flags/declare.ts";
import { readJson } from "../json-file.ts";
import type { Launch } from "../launch.ts";
import { askOnTerminal } from "./terminal.ts";

export const policyFlags = {
  permit: text(["--permit"], "FILE", "lay a policy in JSON over the default rules; `none` switches them off"),
};

/** What the rest of the command line means for the policy. */
export interface Circumstances {
  /** Whether writes reach the disk or real programs may run, which brings in the default rules. */
  readonly risky: boolean;
  /** What other flags have granted. It lies over the default rules and under the user's policy. */
  readonly granted?: readonly Ruleset[];
  /** Rules that hold even when nothing is risky. The user's policy lies over them, and `none` switches them off. */
  readonly safeguards?: readonly Rule[];
  /** Paths of the host that the program itself reads or writes, such as a session or a trace. */
  readonly filesInUse?: readonly (string | undefined)[];
  /** Every path by which a script could reach a file of the host. */
  scriptPathsOf(hostPath: string): readonly string[];
  /** The default asks on the terminal, if there is one. */
  readonly prompter?: Prompter | undefined;
}

export function choosePolicy(
  { permit }: FlagValues<typeof policyFlags>,
  circumstances: Circumstances,
  launch: Launch,
): Policy | undefined {
  const { risky, granted = [], safeguards = [], filesInUse = [], scriptPathsOf } = circumstances;
  const file = permit === "none" ? undefined : permit;
  const own = file === undefined ? undefined : readPolicy(file, launch.cwd);
  const inUse = [file, ...filesInUse].flatMap((path) =>
    path === undefined ? [] : scriptPathsOf(resolve(launch.cwd, path)),
  );
  const protection =
    inUse.length > 0 ? [{ name: "nacre", rules: protectPaths(inUse, "nacre is using this file") }] : [];
  const guards = permit !== "none" && safeguards.length > 0 ? [{ name: "safeguards", rules: safeguards }] : [];
  if (permit === "none" || !(own || risky)) {
    const rulesets = [...guards, ...protection];
    return rulesets.length > 0 ? { default: "allow", rulesets } : undefined;
  }

  const { prompter = askOnTerminal(launch) } = circumstances;
  // The user's own default is what decides for real programs.
  const base = own
    ? defaultRules.filter(({ match }) => match.kind !== "origin" || match.origin !== "program")
    : defaultRules;
  const rulesets = [
    { name: "default rules", rules: base },
    ...granted,
    ...guards,
    ...(own?.rulesets ?? []),
    ...protection,
  ];
  return { default: "ask", ...own, rulesets, ...(prompter && { prompter }) };
}

function readPolicy(path: string, cwd: string): CheckedPolicy {
  const policy = readJson(`--permit ${path}`, { path, cwd });
  try {
    return parsePolicy(policy, path);
  } catch (error) {
    throw new Failure(`--permit ${path}: ${(error as Error).message}`);
  }
}
