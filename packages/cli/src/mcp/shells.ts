import { join } from "node:path";
import { type MakeShell, protectedFileNames } from "@x/mcp";
import { globForPath } from "@x/permit";
import type { Rule, Ruleset, Shell, TraceOptions } from "@x/shell";
import type { FlagValues } from "../flags/declare.ts";
import { parseFlags } from "../flags/parse.ts";
import type { Launch } from "../launch.ts";
import { openTrace } from "../permit/trace-file.ts";
import { withoutCaches } from "../programs/host.ts";
import { openShell, preparationFlags } from "../run/prepare.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Configuration } from "./configure.ts";
import type { McpFlags } from "./flags.ts";
import type { ServerPrograms } from "./programs.ts";

/** Makes each client's shell just as a run's is made, so that flags mean the same in both. */
export class Shells {
  readonly #flags: FlagValues<typeof preparationFlags>;
  readonly #launch: Launch;
  readonly #trace: TraceOptions | undefined;
  readonly #host: ServerPrograms["host"];
  readonly #granted: Ruleset[];
  readonly #filesInUse: (string | undefined)[];

  constructor(
    flags: McpFlags,
    { settings, directory, inMemory }: Configuration,
    programs: ServerPrograms,
    launch: Launch,
  ) {
    const { root, writes } = settings;
    this.#launch = launch;
    this.#trace = openTrace(flags, launch);
    this.#flags = {
      ...parseFlags(preparationFlags, []).values,
      ...flags,
      ...(inMemory ? { virtual: flags.virtual ?? "" } : { root, mountAt: root }),
      write: writes === "direct",
      readOnly: writes === "refused",
      env: { ...(programs.host && withoutCaches), ...flags.env },
      // These are made once, for all clients.
      trace: undefined,
      allow: [],
    };
    const reachesDisk = writes === "direct" || flags.mount.some(({ access }) => access === "rw");
    this.#host = programs.host;
    this.#granted = [...programs.granted, ...(reachesDisk ? [] : [{ name: "staging", rules: recursiveDeletes }])];
    this.#filesInUse = [flags.trace, ...protectedFileNames.map((name) => join(directory, name))];
  }

  /** `keptFrom` is a path of the host that scripts may neither read nor write. */
  async open(
    makeShell: MakeShell,
    session?: string,
    keptFrom?: string,
  ): Promise<{ workspace: Workspace; shell: Shell }> {
    const flags = { ...this.#flags, session };
    const workspace = new Workspace(flags, this.#launch, "apply");
    const shell = await openShell(flags, workspace, this.#launch, {
      granted: [...this.#granted, ...(keptFrom ? [unreadable(workspace.toScriptPath(keptFrom))] : [])],
      filesInUse: [...this.#filesInUse, keptFrom],
      make: (options) => makeShell({ ...options, trace: this.#trace, ...(this.#host && { host: this.#host }) }),
    });
    return { workspace, shell };
  }
}

function unreadable(path: string): Ruleset {
  const match = { kind: "path", access: "read", glob: `${globForPath(path)}/**` } as const;
  return { name: "nacre", rules: [{ action: "deny", reason: "it holds the sessions of other clients", match }] };
}

/** The default rules refuse these because nobody would see what they remove. Staged, they are seen in the diff. */
const recursiveDeletes: readonly Rule[] = [
  { action: "allow", match: { kind: "argv-flags", head: ["rm"], anyOf: ["-r", "-R", "--recursive"] } },
  { action: "allow", match: { kind: "argv-flags", head: ["find"], anyOf: ["-delete"] } },
];
