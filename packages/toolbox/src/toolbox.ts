import type { Process, Task } from "@x/kernel";
import { defaultBlocklist } from "./blocklist.ts";
import { catalog } from "./catalog/catalog.ts";
import { chainSchema, runChain } from "./catalog/chain.ts";
import type { DeclaredTool } from "./declare/tool.ts";
import { detectEcosystems, ecosystems } from "./ecosystems.ts";
import type { PreparedCall, PreparedStep, Toolbox, ToolboxOptions } from "./options.ts";
import { Project } from "./steps/project.ts";
import { proxyProgram } from "./steps/proxy.ts";
import { runSteps } from "./steps/run.ts";
import { type ConfinedStep, confine } from "./steps/sandbox.ts";
import { parseInput, type ValidCall, validate, within } from "./steps/validate.ts";
import { quote } from "./steps/words.ts";
import { ToolError } from "./tool-error.ts";

interface Request {
  readonly label: string;
  readonly tool: string;
  readonly input: unknown;
  readonly join: "pipe" | "and";
}

export function createToolbox(options: ToolboxOptions): Toolbox {
  const { root, fs: fileSystem, programs, level = "dir", timeoutMs = 180_000, maxOutputLines = 2048 } = options;
  const chosen = options.ecosystems ?? detectEcosystems(root);
  const wanted = chosen.length > 0 ? chosen : ecosystems;
  const project = new Project(root, fileSystem, options.blocklist ?? defaultBlocklist);
  const sandbox = { level, programs, proxy: !!options.proxy && !!programs?.has(proxyProgram) };

  function whyHidden({ domain, program }: DeclaredTool): string | undefined {
    if (ecosystems.some((ecosystem) => ecosystem === domain && !wanted.includes(ecosystem)))
      return `the project's ecosystem is ${wanted.join(" and ")}`;
    return program === undefined || programs?.has(program) ? undefined : `${program} is not installed`;
  }

  function* validateRequest(process: Process, { tool: name, input, join }: Request): Task<ValidCall> {
    const tool = catalog.find((declared) => declared.name === name);
    if (!tool) throw new ToolError(name === runChain.name ? "a chain cannot hold another" : "there is no such tool");
    const hidden = whyHidden(tool);
    if (hidden) throw new ToolError(`this tool is not available, since ${hidden}`);
    const call = yield* validate(project, process, tool, input);
    if (join === "pipe" && call.input !== undefined)
      throw new ToolError("a step cannot read both a pipe and its own text");
    return call;
  }

  async function prepare(name: string, input: unknown): Promise<PreparedCall> {
    const requests = requestsOf(name, input);
    const confined: ConfinedStep[] = [];
    for (const [index, request] of requests.entries()) {
      const call = await project.inspect((process) => within(request.label, validateRequest(process, request)));
      confined.push(await confine(sandbox, call, request.join, requests[index + 1]?.join === "pipe"));
    }
    const steps = confined.map(({ step }) => step);
    return {
      command: steps.map((step, index) => (index === 0 ? "" : joints[step.join]) + describeStep(step, root)).join(""),
      steps,
      mutates: steps.some((step) => step.mutates),
      stageable: steps.every((step) => step.stageable),
      run: (given = {}) => runSteps({ project, fileSystem, timeoutMs, maxOutputLines }, confined, given),
    };
  }

  return { tools: [...catalog.filter((tool) => !whyHidden(tool)), runChain], ecosystems: wanted, prepare };
}

function requestsOf(name: string, input: unknown): Request[] {
  if (name !== runChain.name) return [{ label: name, tool: name, input, join: "and" }];
  const { steps, join } = parseInput(chainSchema, input);
  return steps.map((step, index) => ({
    ...step,
    label: `step ${index + 1}, ${step.tool}`,
    join: index === 0 ? "and" : (step.join ?? join),
  }));
}

const joints = { pipe: " | ", and: " && " };

function describeStep({ launch, env, cwd, input }: PreparedStep, root: string): string {
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  const command = [...assignments, ...launch.map(quote)].join(" ");
  const fed = input === undefined ? command : `printf %s ${quote(input)} | ${command}`;
  return cwd === root ? fed : `(cd ${quote(cwd)} && ${fed})`;
}
