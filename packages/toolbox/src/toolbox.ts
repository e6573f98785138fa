import type { Process, Task } from "@x/kernel";
import { defaultBlocklist } from "@x/workspace";
import { catalogFor } from "./catalog/catalog.ts";
import { chainSchema, runChain } from "./catalog/chain.ts";
import type { DeclaredTool } from "./declare/tool.ts";
import { detectEcosystems, ecosystems, hasPackage } from "./ecosystems.ts";
import type { PreparedCall, Toolbox, ToolboxOptions } from "./options.ts";
import { detectManagers } from "./package-managers.ts";
import { describeSteps } from "./steps/notation.ts";
import { Project } from "./steps/project.ts";
import { runSteps } from "./steps/run.ts";
import { type ConfinedStep, Sandbox } from "./steps/sandbox.ts";
import { parseInput, validate, within } from "./steps/validate.ts";
import { ToolError } from "./tool-error.ts";

interface Request {
  readonly label: string;
  readonly tool: string;
  readonly input: unknown;
  readonly join: "pipe" | "and";
}

/** Throws if the level is `container` and there is no engine. */
export function createToolbox(options: ToolboxOptions): Toolbox {
  const { root, fs: fileSystem, timeoutMs = 180_000, maxOutputLines = 2048, umask = 0o022 } = options;
  const chosen = options.ecosystems ?? detectEcosystems(root);
  const wanted = chosen.length > 0 ? chosen : ecosystems;
  const project = new Project(root, fileSystem, options.blocklist ?? defaultBlocklist, options.unblocked);
  const sandbox = new Sandbox(project, options);
  const managers = detectManagers(root);
  const catalog = catalogFor(managers);

  function whyHidden(tool: DeclaredTool): string | undefined {
    const { domain, declaration } = tool;
    if (ecosystems.some((ecosystem) => ecosystem === domain && !wanted.includes(ecosystem)))
      return `the project's ecosystem is ${wanted.join(" and ")}`;
    const { npmPackage, notUnder } = declaration;
    if (notUnder?.includes(managers.python)) return "the project's lock file is another package manager's";
    if (npmPackage && !hasPackage(root, npmPackage)) return `the project does not depend on ${npmPackage}`;
    return sandbox.whyUnavailable(tool);
  }

  function* prepareStep(process: Process, { tool: name, input, join }: Request, isPiped: boolean): Task<ConfinedStep> {
    const tool = catalog.find((declared) => declared.name === name);
    if (!tool) throw new ToolError(name === runChain.name ? "a chain cannot hold another" : "there is no such tool");
    const hidden = whyHidden(tool);
    if (hidden) throw new ToolError(`this tool is not available, since ${hidden}`);
    const call = yield* validate(project, process, tool, input, join === "pipe");
    if (join === "pipe" && call.input !== undefined)
      throw new ToolError("a step cannot read both a pipe and its own text");
    return yield* sandbox.confine(process, call, join, isPiped);
  }

  async function prepare(name: string, input: unknown): Promise<PreparedCall> {
    const requests = requestsOf(name, input);
    const confined: ConfinedStep[] = [];
    for (const [index, request] of requests.entries()) {
      const isPiped = requests[index + 1]?.join === "pipe";
      confined.push(await project.inspect((process) => within(request.label, prepareStep(process, request, isPiped))));
    }
    const steps = confined.map(({ step }) => step);
    return {
      command: describeSteps(steps, root),
      steps,
      mutates: steps.some((step) => step.mutates),
      stageable: steps.every((step) => step.stageable),
      run: (given = {}) => runSteps({ project, fileSystem, timeoutMs, maxOutputLines, umask }, confined, given),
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
