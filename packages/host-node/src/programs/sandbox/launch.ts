import { encode, hasRawBytes } from "@x/kernel";
import type { Launch } from "../child/supervise.ts";
import { Obstacle } from "../obstacle.ts";
import type { Machine } from "../run.ts";
import { bubblewrapOptions } from "./bubblewrap.ts";
import type { Mount } from "./mounts.ts";
import { seatbeltOptions } from "./seatbelt.ts";

export interface Job {
  readonly argv: readonly string[];
  readonly env: ReadonlyMap<string, string>;
  readonly cwd: string;
  readonly mounts: readonly Mount[];
  readonly network: boolean;
}

/** Bubblewrap takes no more. */
const maxOptions = 9000;

/** The command line for a job. Descriptors from `spare` on are free for the sandbox's own use. */
export function planLaunch({ sandbox, caps, limits }: Machine, job: Job, spare: number): Launch {
  const { argv, env, cwd, mounts, network } = job;
  const { outside = [], inside = [] } = caps?.prefixes(limits) ?? {};
  if (sandbox?.kind !== "bubblewrap") {
    if ([cwd, ...env.values()].some(hasRawBytes))
      throw new Obstacle("a variable or the directory is not valid UTF-8, which Node cannot pass on");
    const confining = sandbox ? [sandbox.path, ...seatbeltOptions(mounts, network)] : [];
    return { argv: [...outside, ...confining, ...inside, ...argv], env: Object.fromEntries(env), cwd };
  }
  const pinned: string[] = [];
  const pin = (source: string): number | undefined => (sandbox.pins ? spare + 1 + pinned.push(source) : undefined);
  // Through a descriptor, the variables stay out of `ps` and cannot act on bubblewrap, which is not yet confined.
  const options = [
    ...bubblewrapOptions(mounts, network, pin),
    ...["--chdir", cwd, "--json-status-fd", `${spare + 1}`, "--clearenv"],
    ...[...env].flatMap(([name, value]) => ["--setenv", name, value]),
  ];
  if (options.some((option) => option.includes("\0"))) throw new Obstacle("a variable holds a NUL");
  if (options.length + argv.length > maxOptions)
    throw new Obstacle(`its arguments, variables and masked paths come to more than bubblewrap's ${maxOptions} words`);
  return {
    argv: [...outside, sandbox.path, "--args", `${spare}`, "--", ...inside, ...argv],
    env: {},
    cwd: "/",
    bubblewrap: { options: encode(`${options.join("\0")}\0`), pinned },
  };
}
