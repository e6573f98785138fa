import type { ProgramOptions, ResourceCaps } from "./options.ts";
import { type Caps, probeCaps } from "./sandbox/caps.ts";
import { probeSandbox, type Sandbox } from "./sandbox/sandbox.ts";

/** What all the programs of one host have in common. */
export interface Machine {
  readonly sandbox: Sandbox | undefined;
  readonly caps: Caps | undefined;
  /** The files of those two, which scripts must not be able to change. */
  readonly helpers: readonly string[];
  readonly limits: ResourceCaps;
  readonly scratch: string | undefined;
  readonly path: string;
  readonly allowsAll: boolean;
  /** A repository that is made after this time is the script's own to set up. */
  readonly since: number;
}

export async function examineMachine(options: ProgramOptions, path: string): Promise<Machine> {
  const { caps: limits = {}, scratch } = options;
  const sandbox = options.sandbox === "none" ? undefined : await probeSandbox({ ...options, path });
  if (sandbox?.available === false) throw new Error(`real programs need a sandbox, but ${sandbox.reason}`);
  const isCapped = Object.values(limits).some((limit) => limit !== undefined);
  const caps = isCapped ? await probeCaps(path, sandbox?.kind === "bubblewrap") : undefined;
  const helpers = [sandbox?.path, caps?.path].filter((file) => file !== undefined);
  // A disk's clock may lag ours by a tick.
  return { sandbox, caps, helpers, limits, scratch, path, allowsAll: options.allow === "all", since: Date.now() - 10 };
}
