import { overlayMounts } from "@x/fs";
import { type Denial, type Effect, type Eventually, type Gate, type Process, runTask } from "@x/kernel";
import { describeEffect, type Permit } from "@x/permit";
import type { Review, Trial } from "@x/review";
import { Invocation, type Machine } from "../invocation.ts";
import type { RunOptions } from "../options.ts";
import { deriveMachine, memoryOf, stopMachine } from "./machines.ts";
import type { Plan } from "./types.ts";

/** A script can ask without end; this many of each kind are kept. */
const maxNeeds = 1000;

/** Notes and refuses what could not be taken back. The permit judges the rest, and may forbid these outright. */
class PlanGate implements Gate {
  readonly requests: { method: string; url: string }[] = [];
  readonly programs: (readonly string[])[] = [];
  readonly #permit: Permit | undefined;

  constructor(permit: Permit | undefined) {
    this.#permit = permit;
  }

  check(effect: Effect, process: Process): Eventually<Denial | undefined> {
    const origin = effect.kind === "command" ? effect.origin : undefined;
    const isNeed = effect.kind === "request" || origin === "program" || origin === "missing";
    if (!isNeed || this.#permit?.judge(effect, process).action === "deny") return this.#permit?.check(effect, process);
    if (effect.kind === "request" && this.requests.length < maxNeeds)
      this.requests.push({ method: effect.method, url: effect.url });
    if (effect.kind === "command" && this.programs.length < maxNeeds) this.programs.push(effect.argv);
    if (origin === "missing") return undefined;
    const command = effect.kind === "command" ? effect.argv[0]! : process.name;
    const explanation = "a plan only notes this, and does not do it";
    return {
      effect,
      command,
      message: `${describeEffect(effect)}: ${explanation}`,
      explanation,
      source: "plan",
      line: process.site?.line,
    };
  }

  divides(path: string, asker: Pick<Process, "budget">): boolean {
    return this.#permit?.divides(path, asker) ?? false;
  }
}

/** With no network at all, a request would fail before the gate heard of it. */
const noNetwork = (): Promise<Response> => Promise.reject(new Error("a plan makes no request"));

export async function makePlan(
  machine: Machine,
  review: Review,
  [script, options]: readonly [string, RunOptions],
  apply: (trial: Trial) => Promise<void>,
): Promise<Plan> {
  const fileSystem = overlayMounts(machine.kernel.fileSystem);
  const fork = deriveMachine(machine, fileSystem, memoryOf(machine), noNetwork);
  const gate = new PlanGate(fork.permit);
  const result = await new Invocation({ ...fork, gate }, script, options, false)
    .finish()
    .finally(() => stopMachine(fork));
  const trial = await runTask(review.trial(fileSystem));
  const { requests, programs } = gate;
  const denials = result.denials.filter(({ source }) => source !== "plan");
  return Object.assign(result, { denials, changes: trial.changes, requests, programs, apply: () => apply(trial) });
}
