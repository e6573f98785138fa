import { Budget, type CommandEffect, type Denial, defaultLimits, type Limits } from "@x/kernel";
import { type ParseError, printCommand } from "@x/parser";
import type { Disk, Foreseen } from "../effects/scene.ts";
import { deny, type Permit } from "../permit.ts";
import type { Action, Rule } from "../policy/policy.ts";
import { type Call, CallFinder } from "./calls.ts";

/** What the shell that would run a script knows of names. */
export interface Surroundings {
  readonly limits?: Limits;
  /** Where the script would start, and the files that it would find. Without them, more is unknown. */
  readonly cwd?: string | undefined;
  readonly disk?: Disk | undefined;
  /** Whether the session has a function or an alias of this name. */
  isDefined(name: string): boolean;
  /** What the words would run as, without searching `PATH`. */
  resolve(argv: readonly string[]): CommandEffect;
}

export interface CommandVerdict {
  /** The call as it was written. */
  readonly call: string;
  /** Its words, up to the first that needs expanding. */
  readonly argv: readonly string[];
  readonly line: number;
  /** `unknown` if it depends on what is expanded at run time, where the gate will judge it. */
  readonly action: Action | "unknown";
  /** Whether every run of the script gets here. */
  readonly certain: boolean;
  readonly rule?: Rule | undefined;
  readonly source?: string | undefined;
  readonly denial?: Denial | undefined;
  /** What makes it `unknown`. */
  readonly why?: string | undefined;
  /** What it may do, where effects are judged. */
  readonly effects?: readonly Foreseen[];
}

export interface ScriptCheck {
  readonly commands: readonly CommandVerdict[];
  /** The commands are those before it. */
  readonly syntaxError?: ParseError | undefined;
}

/** A verdict for each command in a script, from its text alone. Rules on paths and URLs apply only at run time. */
export function checkScript(permit: Permit, script: string, surroundings: Surroundings): ScriptCheck {
  const { calls, syntaxError } = findCalls(script, surroundings);
  const budget = new Budget(surroundings.limits);
  return {
    commands: calls.map((call) => ({
      call: printCommand(call.node),
      argv: call.argv,
      line: call.line,
      certain: call.certain,
      ...judgeCall(permit, call, surroundings, budget),
    })),
    syntaxError,
  };
}

/** The denials for which a script should not start at all. */
export function precheck(permit: Permit, script: string, surroundings: Surroundings, budget: Budget): Denial[] {
  const { precheck: reach = "certain" } = permit.policy;
  if (reach === "off" || !mayBeDenied(permit, script)) return [];
  const denials: Denial[] = [];
  for (const call of findCalls(script, surroundings).calls) {
    const denial = (call.certain || reach === "anywhere") && judgeCall(permit, call, surroundings, budget).denial;
    if (denial) denials.push(denial);
  }
  return denials;
}

function findCalls(script: string, { limits = defaultLimits, isDefined }: Surroundings): CallFinder {
  const finder = new CallFinder(limits, isDefined);
  finder.read(script);
  return finder;
}

/** Most scripts do not so much as mention a denied command, and need not be parsed twice. */
function mayBeDenied({ policy, index }: Permit, script: string): boolean {
  const { deniedNames, clues } = index;
  if (policy.default === "deny" || !deniedNames || script.includes("$'")) return true;
  const unquoted = script.replace(/\\\n|["'\\]/g, "");
  return clues?.test(unquoted) || deniedNames.test(unquoted);
}

export type Judgement = Pick<CommandVerdict, "action" | "rule" | "source" | "denial" | "why">;

export function judgeCall(
  permit: Permit,
  call: Call,
  surroundings: Surroundings,
  budget: Budget,
  asProgram = false,
): Judgement {
  const { argv, line, node } = call;
  if (call.shadowed) return { action: "allow" };
  if (argv.length === 0 || argv[0]!.includes("/")) return { action: "unknown" };
  const resolved = surroundings.resolve(argv);
  // What is not nacre's own can only be a real program, or a script.
  const effect: CommandEffect =
    resolved.origin === "missing" && asProgram ? { ...resolved, origin: "program" } : resolved;
  const site = { line, node };
  const asker = { budget, site, name: argv[0]! };
  const entry = call.complete ? permit.index.find(effect, asker) : permit.index.findByPrefix(effect, asker);
  if (entry === "unknown" || (resolved.origin === "missing" && !decidesForMissing(entry?.rule, asProgram)))
    return { action: "unknown" };
  const verdict = permit.conclude(effect, asker, entry);
  return { ...verdict, denial: verdict.action === "deny" ? deny(effect, asker, verdict) : undefined };
}

function decidesForMissing(rule: Rule | undefined, asProgram: boolean): boolean {
  return rule !== undefined && (rule.action === "deny" || (asProgram && rule.match.kind !== "origin"));
}
