import { isDeepStrictEqual } from "node:util";
import { Budget, type CommandEffect } from "@x/kernel";
import { describeEffect, Permit, type Verdict } from "@x/permit";
import { defaultRules, type Policy, type Question, type Rule } from "@x/shell";
import type { PreparedCall, PreparedStep } from "@x/toolbox";
import type { Turn } from "../tools/tool.ts";
import { approve, requestFor } from "./approve.ts";

/** What the person has allowed typed tools for the session. Scripts learn their own, being confined otherwise. */
export interface Approvals {
  readonly tools: Set<string>;
  learnt: readonly Rule[];
}

/**
 * Asks about every step that needs it, before any of them runs. Gives the policy to run the call under, or
 * `undefined` if the person has not approved.
 */
export async function clearCall(call: PreparedCall, turn: Turn): Promise<Policy | undefined> {
  const { policy, approvals } = turn;
  const permit = new Permit(policy);
  const settled: PreparedStep[] = [];
  for (const step of call.steps) {
    const verdict = judge(permit, step);
    const reason = whyAsk(step, verdict, turn);
    if (reason && !isApproved(step, approvals) && !(await ask(step, reason, call, turn))) return undefined;
    if (reason || verdict.action === "ask") settled.push(step);
  }
  const prompter = (question: Question) => {
    const { effect } = question;
    const isSettled = effect.kind === "command" && settled.some(({ argv }) => isDeepStrictEqual(argv, effect.argv));
    return isSettled ? "allow-once" : approve(requestFor(question), turn);
  };
  return { ...policy, learnt: approvals.learnt, prompter };
}

function effectOf({ argv, origin }: PreparedStep): CommandEffect {
  return { kind: "command", argv, origin };
}

function judge(permit: Permit, step: PreparedStep): Verdict {
  return permit.judge(effectOf(step), { budget: new Budget(), site: undefined });
}

/** A denied step needs no question, since the gate will refuse it. */
function whyAsk(step: PreparedStep, { action, rule }: Verdict, { settings }: Turn): string | undefined {
  if (action === "deny") return undefined;
  const isBlanket = !rule || defaultRules.some((preset) => isDeepStrictEqual(preset, rule));
  if (action === "ask" && !isBlanket) return rule.reason ?? "a rule says so";
  // To allow a program by its name is not to allow it the network, which it lacks in a script.
  if (action === "allow" && rule?.match.kind.startsWith("argv-")) return undefined;
  if (!step.stageable)
    return `it cannot be staged${step.needs.length > 0 ? `, and needs: ${step.needs.join(", ")}` : ""}`;
  if (!step.mutates || !isBlanket) return undefined;
  if (settings.writes === "direct") return "it writes straight to the disk";
  return action === "ask" ? "it runs a real program that can change files" : undefined;
}

function isApproved(step: PreparedStep, { tools, learnt }: Approvals): boolean {
  return tools.has(step.tool) || judge(new Permit({ default: "ask", learnt }), step).action === "allow";
}

async function ask(step: PreparedStep, reason: string, call: PreparedCall, turn: Turn): Promise<boolean> {
  const { approvals } = turn;
  const effect = effectOf(step);
  const summary = call.steps.length > 1 ? `${describeEffect(effect)}\n\nas a step of: ${call.command}` : call.command;
  const answer = await approve({ effect, summary, reason, scope: `every call of ${step.tool}` }, turn);
  if (answer === "allow-always") approvals.tools.add(step.tool);
  if (typeof answer === "object") approvals.learnt = [...approvals.learnt, { action: "allow", match: answer.match! }];
  return answer !== "deny-once";
}
