import { basename, isAbsolute } from "node:path";
import { type Command, nameOf } from "@x/kernel";
import { chooseInstalled, runProgram } from "./apart/run.ts";
import { hostPathOf } from "./files/backing.ts";
import { type Installation, installationOf } from "./installation.ts";
import { livePrograms } from "./live/programs.ts";
import { isExecutable, locatePrograms } from "./locate.ts";
import { examineMachine } from "./machine.ts";
import type { Confinement, ProgramHost, ProgramOptions, ResourceCaps } from "./options.ts";

const capNames = { memoryBytes: "memory", cpuPercent: "CPU time", tasks: "tasks" } as const;

export async function openHost(options: ProgramOptions): Promise<ProgramHost> {
  checkOptions(options);
  const { allow = [], path = process.env.PATH ?? "", advise = (name) => `add ${name} to the option allow` } = options;
  const machine = await examineMachine(options, path);
  const trusted = (file: string): Installation => ({ ...installationOf(file, path), chain: [] });
  const installed = new Map<string, Installation[]>();
  const listed = allow === "all" ? [] : allow.filter((entry) => entry !== "*");
  for (const file of listed.filter(isAbsolute))
    installed.set(basename(file), isExecutable(file) ? [trusted(file)] : []);

  function candidatesFor(name: string): Installation[] {
    const found = installed.get(name) ?? locatePrograms(name, path).map((file) => installationOf(file, path));
    installed.set(name, found);
    return found;
  }

  const names = [...new Set(listed.map((entry) => basename(entry)))];
  const has = (name: string): boolean => (installed.get(name) ?? locatePrograms(name, path)).length > 0;

  function command(name: string, given: Confinement = {}): Command {
    if (!has(name)) throw new Error(`${name} is not installed`);
    const confinement = { ...options, ...given };
    const candidates = candidatesFor(name);
    const companions = [...(confinement.companions ?? []), ...names].map(candidatesFor);
    return {
      name,
      summary: "a real program of the host",
      external: true,
      run: (process) =>
        runProgram(process, machine, confinement, () => chooseInstalled(process, machine, candidates, companions)),
    };
  }

  /** A program may look at the name that it was called by, so a link to it is run as the link. */
  const commandAt = (spelling: string): Command => ({
    name: nameOf(spelling),
    external: true,
    run(process) {
      const chosen = trusted(hostPathOf(process, spelling));
      return runProgram(process, machine, options, () => chooseInstalled(process, machine, [chosen], []));
    },
  });

  const wanted = (Object.keys(capNames) as (keyof ResourceCaps)[]).filter((cap) => options.caps?.[cap] !== undefined);
  const shortfalls = machine.caps?.shortfalls ?? {};
  // Of nacre's own utilities, only git gives way to a real one that was not named.
  const preferred = allow !== "all" && allow.includes("*") ? ["git"] : [];
  return {
    commands: [...new Set([...names, ...preferred])].filter(has).map((name) => command(name)),
    live: allow === "all" ? undefined : livePrograms(machine, { ...options, allow, advise }),
    ...(allow === "all" && { commandAt }),
    sandbox: machine.sandbox,
    warnings: [
      ...names.filter((name) => !has(name)).map((name) => `${name} is allowed, but it is not installed`),
      ...wanted.filter((cap) => shortfalls[cap]).map((cap) => `the cap on ${capNames[cap]} ${shortfalls[cap]}`),
    ],
    has,
    command,
    // Whether a program that is not allowed is installed is none of a script's business.
    hint(name) {
      if (allow === "all" || allow.includes("*")) return undefined;
      return names.includes(name)
        ? `nacre: ${name} is not installed`
        : `nacre: if ${name} is a real program, ${advise(name)}`;
    },
  };
}

function checkOptions({ allow = [], sandbox = "auto", caps = {}, binds = [], network }: ProgramOptions): void {
  const fail = (field: string, expected: string): never => {
    throw new TypeError(`createProgramHost: options.${field}: expected ${expected}`);
  };
  const isEntry = (entry: unknown): boolean => typeof entry === "string" && /^(\/.*\/|\/)?[^/\0]+$/s.test(entry);
  if (allow !== "all" && !(Array.isArray(allow) && allow.every(isEntry)))
    fail("allow", 'a list of names or absolute paths, or "all"');
  if (sandbox !== "auto" && sandbox !== "none") fail("sandbox", '"auto" or "none"');
  if (typeof (network ?? false) !== "boolean") fail("network", "true or false");
  if (network === false && sandbox === "none") fail("network", "a sandbox, without which it cannot be off");
  if (!binds.every(({ host, at = host }) => isAbsolute(host) && isAbsolute(at))) fail("binds", "absolute paths");
  for (const [name, limit] of Object.entries(caps)) {
    if (!Object.hasOwn(capNames, name)) fail(`caps.${name}`, `one of ${Object.keys(capNames).join(", ")}`);
    if (limit !== undefined && !(Number.isSafeInteger(limit) && limit > 0)) fail(`caps.${name}`, "a positive integer");
  }
}
