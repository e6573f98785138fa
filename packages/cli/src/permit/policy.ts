import { ifPossible } from "@x/host-node/internal";
import { type Policy, parsePolicy, type Ruleset, readOnlyRules } from "@x/permit";
import type { WorkspaceOptions } from "@x/workspace";
import { relativeGlob } from "@x/workspace/internal";
import { Failure } from "../failure.ts";
import { commaList, type FlagValues, list } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import type { CarryOptions } from "./clients/carry.ts";
import type { ClientFile } from "./clients/rules.ts";
import { readPermitFiles } from "./files.ts";

const unblock = commaList("--unblock", "GLOB,...", "except these from the block-list, as in .env or 'test/*.pem'", {
  accepts: (glob) => ifPossible(() => relativeGlob(glob)) !== undefined,
  expected: "globs within the project, as in .env or 'test/*.pem'",
});

export const policyFlags = {
  permit: list(["--permit"], "FILE", "lay a policy, or a coding agent's own rules, over the default rules; or `none`"),
  unblock,
};

/** Lies over any policy, and loosens none. */
export const readingOnly: Ruleset = { name: "--read-only", rules: readOnlyRules, restrictive: true };

/** The policy in the files that `--permit` names. nacre's own lie over those of clients, each over the one before. */
export async function choosePolicy(
  { permit }: Pick<FlagValues<typeof policyFlags>, "permit">,
  launch: Launch,
  options?: CarryOptions,
): Promise<WorkspaceOptions["policy"]> {
  if (permit.length === 0) return undefined;
  if (permit.includes("none")) {
    if (permit.length > 1) throw new Failure("--permit none cannot go with another --permit");
    return "none";
  }
  const files = readPermitFiles(permit, launch.cwd).map((file) => ({ ...file, policy: ownPolicyIn(file) }));
  const own = files.flatMap(({ policy }) => policy ?? []);
  const foreign = files.filter(({ policy }) => !policy);
  if (foreign.length === 0) return stack(own);
  const { notes, policyFor } = (await import("./clients/carry.ts")).carryOver(foreign, options);
  for (const note of notes) await tell(launch, note);
  return (layout) => stack([policyFor(layout), ...own]);
}

function stack(policies: readonly Policy[]): Policy {
  return Object.assign({}, ...policies, { rulesets: policies.flatMap(({ rulesets = [] }) => rulesets) });
}

function ownPolicyIn({ name, text }: ClientFile): Policy | undefined {
  const value = ifPossible(() => JSON.parse(text));
  if (!["default", "rules", "rulesets"].some((key) => Object.hasOwn(value ?? {}, key))) return undefined;
  try {
    return parsePolicy(value, name);
  } catch (error) {
    throw new Failure(`--permit ${name}: ${(error as Error).message}`);
  }
}
