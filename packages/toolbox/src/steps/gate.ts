import type { Denial, Effect, Eventually, FileEffect, Forecast, Gate, Process } from "@x/kernel";
import { type Answer, type Match, Permit, type Policy, type Prompter, type Question, type Rule } from "@x/permit";
import { globUnder } from "@x/workspace/internal";
import type { PreparedStep } from "../options.ts";
import { offline, unattended } from "./environment.ts";
import { describeStep } from "./notation.ts";
import type { Project } from "./project.ts";

const source = "the toolbox";

/** The toolbox sets these itself. */
const ownVariables = Object.keys({ ...unattended, ...offline }).map(
  (name): Rule => ({ action: "allow", match: { kind: "env", name } }),
);

/**
 * The caller's policy, with the toolbox's own refusals on top. Validation sees only the paths among the arguments;
 * this also holds those inside a sed script, an awk program or a patch to what the tool declares.
 */
export class CallGate implements Gate {
  readonly permit: Permit;
  readonly #root: string;
  readonly #steps = new WeakMap<Process | Effect, PreparedStep>();
  readonly #bounds = new WeakMap<Process, Permit>();

  constructor(project: Project, policy: Policy) {
    const { rules, rulesets = rules ? [rules] : [], prompter, ...rest } = policy;
    this.#root = project.root;
    this.permit = new Permit({
      ...rest,
      ...(prompter && { prompter: (question: Question) => this.#ask(prompter, question) }),
      rulesets: [...rulesets, { name: source, rules: [...project.blockingRules, ...ownVariables] }],
    });
  }

  /** Says which step a process is about to become. */
  assign(process: Process, step: PreparedStep): void {
    this.#steps.set(process, step);
    // A shared sandbox holds every job to the gate of the latest program, so a program's bounds are its mounts.
    if (step.origin === "utility") this.#bounds.set(process, boundsOf(this.#root, step));
  }

  check(effect: Effect, process: Process): Eventually<Denial | undefined> {
    const step = this.#steps.get(process);
    if (step && effect.kind === "command") this.#steps.set(effect, step);
    return this.#boundsFor(effect, process)?.check(effect, process) ?? this.permit.check(effect, process);
  }

  /** This and `divides` are how the sandbox learns which files to hide from a real program. */
  judge(effect: Effect, process: Process): Forecast {
    const verdict = this.#boundsFor(effect, process)?.judge(effect, process);
    return verdict?.action === "deny" ? verdict : this.permit.judge(effect, process);
  }

  divides(path: string, process: Process, access?: FileEffect["access"]): boolean {
    return [this.permit, this.#bounds.get(process)].some((permit) => permit?.divides(path, process, access));
  }

  #boundsFor({ kind }: Effect, process: Process): Permit | undefined {
    return kind === "file" ? this.#bounds.get(process) : undefined;
  }

  /** Shows all that will run, and makes "always" cover the tool, where a permit would make it all of `gh pr`. */
  async #ask(prompter: Prompter, question: Question): Promise<Answer> {
    const step = this.#steps.get(question.effect);
    if (!step) return prompter(question);
    const suggestion: Match = { kind: "argv-vec", vec: step.prefix };
    const answer = await prompter({ ...question, suggestion, summary: describeStep(step, this.#root) });
    const { choice, match = suggestion } = typeof answer === "string" ? { choice: answer } : answer;
    return { choice, match };
  }
}

/** Holds a utility to the project, and to reading it unless the step mutates. */
function boundsOf(root: string, { tool, mutates }: PreparedStep): Permit {
  const streams = ["null", "stdin", "stdout", "stderr", "fd/*"].map((name) => `/dev/${name}`);
  const layers = [
    onPaths("deny", ["read", "write"], "/**", `a tool stays under ${root}`),
    [globUnder(root), ...streams].flatMap((glob) => onPaths("allow", ["read", "write"], glob, "it is in bounds")),
    onPaths("deny", mutates ? [] : ["write"], globUnder(root), `this call of ${tool} only reads; write with Tee`),
  ];
  return new Permit({ default: "allow", rulesets: layers.map((rules) => ({ name: source, rules })) });
}

function onPaths(action: Rule["action"], accesses: ("read" | "write")[], glob: string, reason: string): Rule[] {
  return accesses.map((access) => ({ action, reason, match: { kind: "path", access, glob } }));
}
