import { awk } from "@x/awk";
import { allUtilities } from "@x/builtins/all";
import { jq } from "@x/jq";
import { awaited, type Command, commandTable, loadCommand, type Process, type Task } from "@x/kernel";
import type { SharedSandbox } from "@x/workspace/internal";
import type { DeclaredTool } from "../declare/tool.ts";
import type { ContainerDomain, PreparedStep, Programs, SandboxLevel, ToolboxOptions } from "../options.ts";
import { ToolError } from "../tool-error.ts";
import { defaultImages, type Engine, engines, inContainer } from "./container.ts";
import { offline, unattended } from "./environment.ts";
import type { Project } from "./project.ts";
import { isProxied, proxyProgram } from "./proxy.ts";
import type { ValidCall } from "./validate.ts";

/** A step with the command that carries it out. */
export interface ConfinedStep {
  readonly step: PreparedStep;
  readonly command: Command;
  /** Whether it hands the project to a container, which sees the disk and no staged change. */
  readonly seesDisk: boolean;
  /** The arguments with which `command` ends what outlives it, if it is cut short. */
  readonly cleanup?: readonly string[];
}

const utilities = commandTable([...allUtilities, awk, jq]);

/** Decides where each call runs, and with what. */
export class Sandbox {
  readonly #project: Project;
  readonly #level: SandboxLevel;
  readonly #programs: Programs | undefined;
  readonly #shared: SharedSandbox | undefined;
  readonly #images: Readonly<Record<ContainerDomain, string>>;
  readonly #engine: Engine | undefined;
  readonly #proxy: boolean;

  constructor(project: Project, { level = "dir", programs, sandbox, images, proxy = false }: ToolboxOptions) {
    this.#project = project;
    this.#level = level;
    this.#programs = programs;
    this.#shared = sandbox;
    this.#images = { ...defaultImages, ...images };
    this.#proxy = proxy && !!programs?.has(proxyProgram);
    if (level !== "container") return;
    const faults = engines.map((engine) => this.#whyMissing(engine, true));
    this.#engine = engines[faults.indexOf(undefined)];
    if (!this.#engine) throw new Error(`the sandbox level container needs docker or podman: ${faults.join("; ")}`);
  }

  /** Why the tool cannot run, unless its program is on the host or is left to an image. */
  whyUnavailable(tool: DeclaredTool): string | undefined {
    const { program, needs } = tool;
    if (program === undefined || this.#imageFor(tool) !== undefined) return undefined;
    return this.#whyMissing(program, needs.includes("docker"));
  }

  #whyMissing(program: string, needsEngine: boolean): string | undefined {
    if (!this.#programs?.has(program)) return `${program} is not installed`;
    return needsEngine ? this.#programs.whyNoEngine?.(program) : undefined;
  }

  *confine(inspector: Process, call: ValidCall, join: "pipe" | "and", isPiped: boolean): Task<ConfinedStep> {
    const { tool, argv, prefix, cwd, env, input } = call;
    const { program, needs } = tool;
    // A program that can change only the project may still be of use when it cannot: a test runner, a formatter's check.
    const isReadOnly = this.#level === "readonly";
    if (isReadOnly && call.mutates && (program === undefined || needs.length > 0))
      throw new ToolError("this would change something, and the sandbox level is readonly");
    const mutates = call.mutates && !isReadOnly;
    const stageable = needs.length === 0;
    const step = { tool: tool.name, argv, prefix, launch: argv, cwd, env, input, join, mutates, needs, stageable };
    if (program === undefined) {
      const command = yield* awaited(loadCommand(utilities.get(argv[0]!)!));
      return { step: { ...step, origin: "utility" }, command, seesDisk: false };
    }

    const image = this.#imageFor(tool);
    if (image !== undefined) {
      const container = { engine: this.#engine!, image, writable: mutates };
      const { launch, cleanup } = inContainer(this.#project, inspector, container, call);
      const command = this.#programs!.confine(container.engine, { writable: false, needs: ["docker"], companions: [] });
      return {
        step: { ...step, launch, env: {}, origin: "program", stageable: false },
        command,
        cleanup,
        seesDisk: true,
      };
    }

    // The next step of a pipeline expects the program's own format.
    const launch = this.#proxy && !isPiped && isProxied(argv) ? [proxyProgram, ...argv] : argv;
    const companions = launch === argv ? [] : [program];
    const apart = this.#programs!.confine(launch[0]!, { writable: mutates, needs, companions });
    // Any job in a shared sandbox could take what another program there was given.
    const mayShare = program !== "docker" && needs.every((need) => need === "network");
    const command = this.#shared && mayShare ? inShared(this.#shared, apart, mutates, needs.length > 0) : apart;
    return { step: { ...step, launch, origin: "program" }, command, seesDisk: call.mounts };
  }

  /** Credentials never enter a container. */
  #imageFor({ domain, needs }: DeclaredTool): string | undefined {
    if (this.#level !== "container" || needs.includes("credentials") || !(domain in defaultImages)) return undefined;
    return this.#images[domain as ContainerDomain];
  }
}

function inShared(sandbox: SharedSandbox, apart: Command, writable: boolean, isOnline: boolean): Command {
  function run(process: Process): Task<number> {
    process.env = new Map([...process.env, ...Object.entries({ ...unattended, ...(!isOnline && offline) })]);
    return sandbox.run(process, { writable, otherwise: () => apart.run(process) });
  }
  return { ...apart, run };
}
