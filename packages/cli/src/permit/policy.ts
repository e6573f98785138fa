import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type CheckedPolicy, parsePolicy, protectPaths } from "@x/permit";
import { defaultRules, type Policy, type Prompter, type Ruleset } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import { type FlagValues, text } from "../flags/declare.ts";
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
  const { risky, granted = [], filesInUse = [], scriptPathsOf, prompter = askOnTerminal(launch) } = circumstances;
  const file = permit === "none" ? undefined : permit;
  const own = file === undefined ? undefined : readPolicy(file, launch.cwd);
  const inUse = [file, ...filesInUse].flatMap((path) =>
    path === undefined ? [] : scriptPathsOf(resolve(launch.cwd, path)),
  );
  const protection =
    inUse.length > 0 ? [{ name: "nacre", rules: protectPaths(inUse, "nacre is using this file") }] : [];
  if (permit === "none" || !(own || risky))
    return inUse.length > 0 ? { default: "allow", rulesets: protection } : undefined;

  // The user's own default is what decides for real programs.
  const base = own
    ? defaultRules.filter(({ match }) => match.kind !== "origin" || match.origin !== "program")
    : defaultRules;
  const rulesets = [{ name: "default rules", rules: base }, ...granted, ...(own?.rulesets ?? []), ...protection];
  return { default: "ask", ...own, rulesets, ...(prompter && { prompter }) };
}

function readPolicy(path: string, cwd: string): CheckedPolicy {
  let bytes: Buffer;
  try {
    bytes = readFileSync(resolve(cwd, path));
  } catch (error) {
    throw new Failure(`--permit ${path}: ${causeOf(error)}`);
  }
  try {
    return parsePolicy(JSON.parse(decodeText(bytes)), path);
  } catch (error) {
    throw new Failure(
      `--permit ${path}: ${error instanceof SyntaxError ? "not JSON: " : ""}${(error as Error).message}`,
    );
  }
}

/** Windows saves text with a byte order mark, and sometimes as UTF-16. A path in a rule must never be misread. */
function decodeText(bytes: Buffer): string {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
