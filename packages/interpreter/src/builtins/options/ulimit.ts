import type { Limits, Process } from "@x/kernel";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments } from "../builtin.ts";

const unlimited = 2n ** 64n - 1n;

interface Resource {
  readonly letter: string;
  readonly description: string;
  readonly unit?: string;
  /** A value, or the limit of the run that stands for it. Unlimited if absent. */
  readonly soft?: bigint | keyof Limits;
  /** Whether the hard limit starts at the soft one, rather than unlimited. */
  readonly capped?: boolean;
}

const resources: readonly Resource[] = [
  { letter: "R", description: "real-time non-blocking time", unit: "microseconds" },
  { letter: "c", description: "core file size", unit: "blocks", soft: 0n },
  { letter: "d", description: "data seg size", unit: "kbytes" },
  { letter: "e", description: "scheduling priority", soft: 0n, capped: true },
  { letter: "f", description: "file size", unit: "blocks" },
  { letter: "i", description: "pending signals", soft: "maxProcesses", capped: true },
  { letter: "l", description: "max locked memory", unit: "kbytes", soft: 8192n, capped: true },
  { letter: "m", description: "max memory size", unit: "kbytes" },
  { letter: "n", description: "open files", soft: "maxDescriptors", capped: true },
  { letter: "p", description: "pipe size", unit: "512 bytes", soft: 8n, capped: true },
  { letter: "q", description: "POSIX message queues", unit: "bytes", soft: 819200n, capped: true },
  { letter: "r", description: "real-time priority", soft: 0n, capped: true },
  { letter: "s", description: "stack size", unit: "kbytes", soft: 8192n },
  { letter: "t", description: "cpu time", unit: "seconds" },
  { letter: "u", description: "max user processes", soft: "maxProcesses", capped: true },
  { letter: "v", description: "virtual memory", unit: "kbytes" },
  { letter: "x", description: "file locks" },
];

interface Limit {
  readonly soft: bigint;
  readonly hard: bigint;
}

/** The limits that a script has set, by their letter. */
export type ResourceLimits = ReadonlyMap<string, Limit>;

/** Which of a limit's two values `-S` and `-H` ask for. With neither, the soft one is shown and both are set. */
interface Sides {
  readonly soft: boolean;
  readonly hard: boolean;
}

/** Limits are remembered and reported. What bounds a script is the embedder's `limits`, which these do not change. */
export const ulimit: Builtin = {
  name: "ulimit",
  usage: "ulimit [-SHabcdefiklmnpqrstuvxPRT] [limit]",
  run(shell, args) {
    const parsed = parseArguments(shell, ulimit, `aSH${resources.map(({ letter }) => `${letter};`).join("")}`, args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const sides = { soft: options.has("S"), hard: options.has("H") };
    if (options.has("a")) return shell.print(resources.map((one) => describe(shell, one, sides, true)).join(""));

    const named = [...options.keys()].flatMap((key) => resources.filter(({ letter }) => letter === key));
    const chosen = named.length > 0 ? named : resources.filter(({ letter }) => letter === "f");
    let output = "";
    for (const resource of chosen) {
      const value = options.get(resource.letter) || (resource === chosen.at(-1) ? operands[0] : undefined);
      if (value === undefined) output += describe(shell, resource, sides, chosen.length > 1);
      const fault = value === undefined ? undefined : change(shell, resource, sides, value);
      if (fault) return shell.print(output, shell.fail(`ulimit: ${fault}`));
    }
    return output === "" ? 0 : shell.print(output);
  },
};

/** The limits of the shells that have started programs, by their process. */
const passedOn = new WeakMap<Process, ResourceLimits>();

/** Lets any shell among this one's descendants see its limits. */
export function passOnLimits({ process, resourceLimits }: ShellState): void {
  if (resourceLimits) passedOn.set(process, resourceLimits);
}

export type SavedLimit = readonly [letter: string, soft: string, hard: string];

export function saveLimits({ resourceLimits }: ShellState): SavedLimit[] {
  return [...(resourceLimits ?? [])].map(([letter, { soft, hard }]) => [letter, `${soft}`, `${hard}`]);
}

export function loadLimits(shell: ShellState, saved: readonly SavedLimit[]): void {
  for (const [letter, soft, hard] of saved) setLimit(shell, letter, { soft: BigInt(soft), hard: BigInt(hard) });
}

function setLimit(shell: ShellState, letter: string, limit: Limit): void {
  shell.resourceLimits = new Map(shell.resourceLimits).set(letter, limit);
}

function parentOf(process: Process): Process | undefined {
  return process.processes().findLast(({ pid }) => pid === process.parentPid);
}

function limitOf(shell: ShellState, { letter, soft: source = unlimited, capped }: Resource): Limit {
  let noted = shell.resourceLimits?.get(letter);
  for (let process: Process | undefined = shell.process; process && !noted; process = parentOf(process))
    noted = passedOn.get(process)?.get(letter);
  if (noted) return noted;
  const value = typeof source === "bigint" ? source : shell.budget.limits[source];
  const soft = value < unlimited ? BigInt(value) : unlimited;
  return { soft, hard: capped ? soft : unlimited };
}

function describe(shell: ShellState, resource: Resource, sides: Sides, labelled: boolean): string {
  const { letter, description, unit } = resource;
  const value = limitOf(shell, resource)[sides.hard && !sides.soft ? "hard" : "soft"];
  const label = `${description.padEnd(20)} ${`(${unit ? `${unit}, ` : ""}-${letter}) `.padStart(20)}`;
  return `${labelled ? label : ""}${value === unlimited ? "unlimited" : value}\n`;
}

/** Returns what went wrong, if anything. */
function change(shell: ShellState, resource: Resource, sides: Sides, text: string): string | undefined {
  const old = limitOf(shell, resource);
  const word = text === "soft" || text === "hard" ? old[text] : text === "unlimited" ? unlimited : undefined;
  if (word === undefined && !/^\d+$/.test(text)) return `${text}: invalid number`;
  if (Number(text) > 2 ** 64) return `${text}: limit out of range`;
  const value = word ?? BigInt(text);
  const scale = resource.unit === "blocks" || resource.unit === "kbytes" ? 1024n : 1n;
  if (word === undefined && value * scale > unlimited) return `${text}: limit out of range`;
  const both = !sides.soft && !sides.hard;
  const limit: Limit = { soft: both || sides.soft ? value : old.soft, hard: both || sides.hard ? value : old.hard };
  const refusal = `${resource.description}: cannot modify limit`;
  if (resource.letter === "p" || limit.soft > limit.hard) return `${refusal}: Invalid argument`;
  if (limit.hard > old.hard) return `${refusal}: Operation not permitted`;
  setLimit(shell, resource.letter, limit);
  return undefined;
}
