import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import type { Engine } from "./engines.ts";
import type { probes, Timing } from "./probes.ts";
import { inRepository } from "./repository.ts";
import { type Group, select } from "./workloads/scripts.ts";

type Probes = typeof probes;

export interface Settings {
  /** The workloads to run; none means all. */
  readonly only: readonly string[];
  readonly scale: number;
  /** A directory for the CPU profile of each process. */
  readonly profile?: string | undefined;
  /** The real repositories to work in, the directory of their clones, and flags for nacre there. */
  readonly repositories: readonly string[];
  readonly clones: string;
  readonly flags: readonly string[];
}

/** One run of the benchmark. */
export class Bench {
  readonly settings: Settings;
  readonly #timings = new Map<string, Timing[]>();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  get nodeFlags(): string[] {
    const { profile } = this.settings;
    return profile ? ["--cpu-prof", `--cpu-prof-dir=${resolve(profile)}`] : [];
  }

  /** Runs a probe in a new process, so that no engine inherits another's heap or compiled code. */
  probe<Name extends keyof Probes>(name: Name, ...args: Parameters<Probes[Name]>): Awaited<ReturnType<Probes[Name]>> {
    const flags = ["--expose-gc", ...this.nodeFlags];
    const program = inRepository("tooling/bench/dist/bin/probe.js");
    const child = spawnSync(process.execPath, [...flags, program, JSON.stringify([name, args])], {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    });
    if (child.status !== 0) throw new Error(`${name} ${args.join(" ")} failed: ${child.signal ?? child.status}`);
    return JSON.parse(child.stdout);
  }

  /** Rows that need the same timings share them. */
  timings(engine: Engine, group: Group, scale = this.settings.scale): Timing[] {
    const { only } = this.settings;
    if (select(group, only).length === 0) return [];
    const key = `${engine} ${group} ${scale}`;
    const timings = this.#timings.get(key) ?? this.probe("timeWorkloads", engine, group, only, scale);
    this.#timings.set(key, timings);
    return timings;
  }
}
