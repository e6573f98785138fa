import { resolve } from "node:path";
import { runHelper } from "../child/helper.ts";
import { installationOf } from "../installation.ts";
import { isExecutable, locateHelper } from "../locate.ts";
import type { MissingSandbox, OsSandbox, SandboxOptions, WrapOptions } from "../options.ts";
import { bubblewrapOptions } from "./bubblewrap.ts";
import { bindsOf, type Mount, systemMounts, withoutRedundant } from "./mounts.ts";
import { remedyFor } from "./remedy.ts";
import { seatbeltOptions } from "./seatbelt.ts";

export interface Sandbox extends OsSandbox {
  /** Whether it has `--bind-fd`. */
  readonly pins: boolean;
}

const nothing = ["/bin/sh", "-c", ":"];
const missing = (reason: string): MissingSandbox => ({ available: false, reason });

export async function probeSandbox(options: SandboxOptions): Promise<Sandbox | MissingSandbox> {
  if (process.platform === "linux") return probeBubblewrap(options);
  if (process.platform !== "darwin") return missing(`there is none for ${process.platform}`);
  const path = "/usr/bin/sandbox-exec";
  const wrap = wrapper(path, options, seatbeltOptions);
  const { fault } = await runHelper(path, wrap(nothing).args);
  if (fault) return missing(`sandbox-exec does not work here (${fault})`);
  return {
    available: true,
    kind: "sandbox-exec",
    path,
    description: "sandbox-exec",
    overlay: false,
    pins: false,
    wrap,
  };
}

async function probeBubblewrap(options: SandboxOptions): Promise<Sandbox | MissingSandbox> {
  const named = options.bubblewrap ?? (process.env.NACRE_BWRAP || undefined);
  const path =
    named === undefined ? (locateHelper("bwrap", options.path) ?? locateHelper("bwrap", "/usr/bin")) : resolve(named);
  if (path === undefined) return missing("bubblewrap is not installed; its package is named bubblewrap");
  if (!isExecutable(path)) return missing(`${path} is not a program; it should be bubblewrap's bwrap`);
  const wrap = wrapper(path, options, (mounts, network) => [
    ...bubblewrapOptions(mounts, network),
    "--new-session",
    "--",
  ]);
  const { args } = wrap(nothing);
  const [version, help, layered] = await Promise.all([
    runHelper(path, ["--version"]),
    runHelper(path, ["--help"]),
    runHelper(path, ["--overlay-src", "/usr/bin", "--tmp-overlay", "/trial", ...args]),
  ]);
  const description = version.output.trim();
  if (!description.startsWith("bubblewrap ")) return missing(`${path} is not bubblewrap`);
  const fault = layered.fault && (await runHelper(path, args)).fault;
  if (fault) return missing(`${description} does not work here (${fault}); ${remedyFor(fault, path)}`);
  const abilities = { overlay: !layered.fault, pins: help.output.includes("--ro-bind-fd") };
  return { available: true, kind: "bubblewrap", path, description, ...abilities, wrap };
}

function wrapper(
  file: string,
  { path }: SandboxOptions,
  optionsFor: (mounts: readonly Mount[], network: boolean) => string[],
): OsSandbox["wrap"] {
  return (argv, { binds = [], network = false }: WrapOptions = {}) => {
    if (!argv[0]?.startsWith("/")) throw new TypeError("wrap: expected the program's absolute path first");
    const mounts = [...systemMounts(network), ...installationOf(argv[0], path).mounts, ...bindsOf(binds)];
    return { file, args: [...optionsFor(withoutRedundant(mounts), network), ...argv] };
  };
}
