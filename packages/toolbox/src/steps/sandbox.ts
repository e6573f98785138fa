import { awk } from "@x/awk";
import { allUtilities } from "@x/builtins";
import { jq } from "@x/jq";
import { type Command, commandTable, loadCommand } from "@x/kernel";
import type { PreparedStep, Programs, SandboxLevel } from "../options.ts";
import { ToolError } from "../tool-error.ts";
import { isProxied, proxyProgram } from "./proxy.ts";
import type { ValidCall } from "./validate.ts";

export interface Sandbox {
  readonly level: SandboxLevel;
  readonly programs: Programs | undefined;
  readonly proxy: boolean;
}

/** A step with the command that carries it out. */
export interface ConfinedStep {
  readonly step: PreparedStep;
  readonly command: Command;
}

const utilities = commandTable([...allUtilities, awk, jq]);

export async function confine(
  sandbox: Sandbox,
  call: ValidCall,
  join: "pipe" | "and",
  isPiped: boolean,
): Promise<ConfinedStep> {
  const { tool, argv, cwd, env, input, mutates } = call;
  const { program, needs } = tool;
  if (mutates && sandbox.level === "readonly")
    throw new ToolError(`${tool.name} would change something, and the sandbox level is readonly`);
  const step = {
    tool: tool.name,
    argv,
    launch: argv,
    cwd,
    env,
    input,
    join,
    mutates,
    needs,
    stageable: needs.length === 0,
  };
  if (program === undefined)
    return { step: { ...step, origin: "utility" }, command: await loadCommand(utilities.get(argv[0]!)!) };
  const launch = sandbox.proxy && !isPiped && isProxied(argv) ? [proxyProgram, ...argv] : argv;
  const command = sandbox.programs!.confine(launch[0]!, { writable: mutates, needs, companions: [program] });
  return { step: { ...step, launch, origin: "program" }, command };
}
