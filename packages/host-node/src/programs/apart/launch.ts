import { spawn } from "node:child_process";
import { closeSync, constants, openSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { decode, encode } from "@x/kernel";
import { nameOnly } from "../../disk/pinned-root.ts";
import { toHostPath } from "../../host-calls.ts";
import { withUmask } from "../child/helper.ts";
import type { Child, Stdio } from "../child/supervise.ts";
import type { Machine } from "../machine.ts";
import { failureToStart, Obstacle, requireUtf8 } from "../obstacle.ts";
import { bubblewrapOptions } from "../sandbox/bubblewrap.ts";
import type { Mount } from "../sandbox/mounts.ts";
import { seatbeltOptions } from "../sandbox/seatbelt.ts";
import { ProcessTree } from "./process-tree.ts";

export interface Job {
  readonly argv: readonly string[];
  readonly env: ReadonlyMap<string, string>;
  readonly cwd: string;
  readonly mounts: readonly Mount[];
  readonly network: boolean;
  readonly umask: number;
}

interface Launch {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
  /** The first spare descriptor gives it `options`, the second takes its report, and the rest are open on `pinned`. */
  readonly bubblewrap?: { readonly options: Uint8Array; readonly pinned: readonly string[] };
}

/** Bubblewrap takes no more. */
const maxOptions = 9000;

/** Starts a program in a sandbox of its own, or in none. */
export function launch(machine: Machine, job: Job, stdio: Stdio): Child {
  const { argv, env, cwd, bubblewrap } = planLaunch(machine, job, stdio.length);
  const pins: number[] = [];
  try {
    for (const path of bubblewrap?.pinned ?? []) {
      pins.push(openSync(toHostPath(path), nameOnly | constants.O_NOFOLLOW));
      if (decode(readlinkSync(`/proc/self/fd/${pins.at(-1)}`, "buffer")) !== path) throw new Error("a file has moved");
    }
    // A session of its own also takes the terminal away, into which a program could otherwise type.
    const [file, ...args] = [...withUmask(job.umask), ...argv];
    const child = spawn(file!, args, {
      env,
      cwd,
      detached: true,
      stdio: bubblewrap ? [...stdio, "pipe", "pipe", ...pins] : stdio,
    }).on("error", () => {});
    if (child.pid === undefined) throw new Error("the host could not start a process");
    const [options, report] = child.stdio.slice(stdio.length) as (Socket | undefined)[];
    const tree = new ProcessTree(child, report);
    if (bubblewrap)
      options!
        .on("error", () => {})
        .unref()
        .end(bubblewrap.options)
        .resume();
    return tree;
  } catch (error) {
    throw failureToStart(error);
  } finally {
    for (const descriptor of pins) closeSync(descriptor);
  }
}

/** The command line for a job. Descriptors from `spare` on are free for the sandbox's own use. */
function planLaunch({ sandbox, caps, limits }: Machine, job: Job, spare: number): Launch {
  const { argv, env, cwd, mounts, network } = job;
  const { outside = [], inside = [] } = caps?.prefixes(limits) ?? {};
  if (sandbox?.kind !== "bubblewrap") {
    requireUtf8("a variable or the directory", [cwd, ...env.values()]);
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
