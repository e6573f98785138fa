import {
  awaited,
  Condition,
  type Denial,
  type Effect,
  type Eventually,
  type FileEffect,
  type Gate,
  isWithin,
  type Process,
  type Task,
} from "@x/kernel";
import { printCommand, type Statement } from "@x/parser";
import { describeEffect, describeMatch, suggestMatch } from "./describe.ts";
import type { Asker } from "./matching/matchers.ts";
import { type Entry, RuleIndex } from "./matching/rule-index.ts";
import type { Action, Answer, Choice, Match, Policy, Rule } from "./policy/policy.ts";
import { type CheckedPolicy, parseMatch, parsePolicy } from "./policy/schema.ts";

/** What a policy says of an effect, and which rule says so. Without a rule it is the default. */
export interface Verdict {
  readonly action: Action;
  readonly rule?: Rule | undefined;
  readonly source: string;
}

const allowed: Verdict = { action: "allow", source: "default" };
const choices: readonly unknown[] = ["allow-once", "allow-always", "deny-once", "deny-always"];

/** The gate that holds one session to a policy. */
export class Permit implements Gate {
  readonly policy: CheckedPolicy;
  /** @internal */
  readonly index: RuleIndex;
  #learnt: readonly Rule[] = [];
  #learntIndex: RuleIndex | undefined;
  #prompting = false;
  readonly #promptEnded = new Condition();
  /** What each running command was allowed once, so that making a file and setting its mode is one question. */
  #grants: WeakMap<Process, { effect: FileEffect; rule: Rule | undefined }[]> | undefined;

  /** Throws a `TypeError` that names the field if the policy is wrong. */
  constructor(policy: Policy | Permit) {
    this.policy = policy instanceof Permit ? policy.policy : parsePolicy(policy);
    this.index = policy instanceof Permit ? policy.index : new RuleIndex(this.policy.rulesets);
    this.learnt = policy instanceof Permit ? policy.learnt : (this.policy.learnt ?? []);
  }

  /** The rules from "always" answers, as plain data. They only ever settle an ask. */
  get learnt(): readonly Rule[] {
    return this.#learnt;
  }

  set learnt(rules: readonly Rule[]) {
    this.#learnt = rules;
    this.#learntIndex = rules.length > 0 ? new RuleIndex([{ name: "an earlier answer", rules }]) : undefined;
  }

  /** The same policy and what has been learnt so far, for a session that goes its own way. */
  fork(): Permit {
    return new Permit(this);
  }

  /** Judges an effect without asking anyone. */
  judge(effect: Effect, asker: Asker): Verdict {
    return this.conclude(effect, asker, this.index.find(effect, asker));
  }

  /** @internal */
  conclude(effect: Effect, asker: Asker, entry: Entry | undefined): Verdict {
    if (entry && entry.rule.action !== "deny" && this.policy.rulesets[entry.layer]!.restrictive) {
      const beneath = this.conclude(effect, asker, this.index.find(effect, asker, entry.layer));
      if (beneath.action === "deny" || entry.rule.action === "allow") return beneath;
    }
    const action = entry?.rule.action ?? this.#fallback(effect);
    if (action === "allow" && effect.kind === "command" && effect.advice !== undefined) {
      const answered = this.#learntIndex?.find(effect, asker);
      return { action: answered?.rule.action ?? "ask", rule: answered?.rule, source: answered?.source ?? "default" };
    }
    if (action === "allow" && !entry) return allowed;
    if (action === "ask" && effect.kind === "command" && effect.origin === "missing") return allowed;
    const decisive = (action === "ask" ? this.#learntIndex?.find(effect, asker) : undefined) ?? entry;
    return { action: decisive?.rule.action ?? action, rule: decisive?.rule, source: decisive?.source ?? "default" };
  }

  #fallback(effect: Effect): Action {
    if (effect.kind === "env") return !effect.injectsCode ? "allow" : effect.advice ? "ask" : "deny";
    return effect.kind === "command" && (effect.origin === "utility" || effect.origin === "program")
      ? this.policy.default
      : "allow";
  }

  check(effect: Effect, process: Process): Eventually<Denial | undefined> {
    if (effect.kind === "command") this.#grants?.delete(process);
    const verdict = this.judge(effect, process);
    if (verdict.action === "allow") return undefined;
    if (verdict.action === "deny") return deny(effect, process, verdict);
    if (!this.policy.prompter) return deny(effect, process, verdict, "needs approval, and nobody can give it");
    return this.#ask(effect, process);
  }

  divides(path: string, { budget }: Pick<Process, "budget">, access?: FileEffect["access"]): boolean {
    return this.index.divides(path, budget, access) || (this.#learntIndex?.divides(path, budget, access) ?? false);
  }

  judgesAlike(
    directory: string,
    names: readonly string[],
    { budget }: Pick<Process, "budget">,
    access?: FileEffect["access"],
  ): boolean {
    return [this.index, this.#learntIndex].every(
      (index) => index?.judgesAlike(directory, names, budget, access) ?? true,
    );
  }

  /** Questions come one at a time, and the deadline's clock stands still for them. */
  *#ask(effect: Effect, process: Process): Task<Denial | undefined> {
    const resume = process.budget.pause();
    try {
      while (this.#prompting) yield this.#promptEnded;
      // The answer to the question before may have settled this one.
      const verdict = this.judge(effect, process);
      if (verdict.action === "deny") return deny(effect, process, verdict);
      if (verdict.action === "allow" || this.#wasGranted(effect, process, verdict)) return undefined;
      this.#prompting = true;
      try {
        return yield* this.#prompt(effect, process, verdict);
      } finally {
        this.#prompting = false;
        this.#promptEnded.notify();
      }
    } finally {
      resume();
    }
  }

  *#prompt(effect: Effect, process: Process, verdict: Verdict): Task<Denial | undefined> {
    const { rule, source } = verdict;
    const { site, abortSignal: signal } = process;
    const call = site?.node ? printCommand(site.node as Statement) : undefined;
    const suggestion = suggestMatch(effect, rule);
    const question = {
      effect,
      summary: describeEffect(effect),
      line: site?.line,
      call,
      rule,
      source,
      suggestion,
      signal,
    };
    const answer = yield* awaited(consult(() => this.policy.prompter!(question)));
    if (!answer) return deny(effect, process, verdict, "needs approval, and asking for it failed");

    const action = answer.choice.startsWith("allow") ? "allow" : "deny";
    if (answer.choice.endsWith("always")) this.learnt = [...this.learnt, { action, match: answer.match ?? suggestion }];
    if (action === "deny") return deny(effect, process, verdict, "needs approval, which was declined");
    if (effect.kind === "file") {
      this.#grants ??= new WeakMap();
      this.#grants.set(process, [...(this.#grants.get(process) ?? []).slice(-8), { effect, rule }]);
    }
    return undefined;
  }

  #wasGranted(effect: Effect, process: Process, { rule }: Verdict): boolean {
    if (effect.kind !== "file") return false;
    const covers = ({ path, subtree }: FileEffect): boolean =>
      subtree ? isWithin(effect.path, path) : effect.path === path;
    return this.#grants?.get(process)?.some((grant) => grant.rule === rule && covers(grant.effect)) ?? false;
  }
}

type CheckedAnswer = { choice: Choice; match?: Match } | undefined;

/** Gives `undefined` if the prompter throws, rejects or answers nonsense. */
function consult(prompt: () => Answer | PromiseLike<Answer>): CheckedAnswer | PromiseLike<CheckedAnswer> {
  const check = (answer: Answer): CheckedAnswer => {
    const { choice, match } = typeof answer === "string" ? { choice: answer, match: undefined } : answer;
    return choices.includes(choice) ? { choice, ...(match && { match: parseMatch(match) }) } : undefined;
  };
  try {
    const answer = prompt();
    return typeof answer === "object" && "then" in answer
      ? answer.then(check).then(undefined, () => undefined)
      : check(answer);
  } catch {
    return undefined;
  }
}

/** Words a refusal. `by` is the command that caused the effect, and the place in the script. */
export function deny(
  effect: Effect,
  by: Pick<Process, "name" | "site">,
  { rule, source }: Verdict,
  outcome = "refuses it",
): Denial {
  const ruleText = rule && `${rule.action} ${describeMatch(rule.match)}`;
  const advice = "advice" in effect && effect.advice && rule?.action !== "deny" ? `; ${effect.advice}` : "";
  const explanation = `${rule ? `the rule "${ruleText}" (${source})` : "the permit's default"} ${outcome}${rule?.reason ? `: ${rule.reason}` : ""}${advice}`;
  const command = effect.kind === "command" ? effect.argv[0]! : by.name;
  const subject = effect.kind === "command" ? command : describeEffect(effect);
  return {
    effect,
    command,
    message: `${subject}: ${explanation}`,
    explanation,
    rule: ruleText,
    source,
    reason: rule?.reason,
    line: by.site?.line,
  };
}
