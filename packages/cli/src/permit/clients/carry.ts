import { basename, dirname } from "node:path";
import type { Action, Policy } from "@x/permit";
import type { Layout } from "@x/workspace/internal";
import { causeOf, Failure } from "../../failure.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { parseJsonc } from "./jsonc.ts";
import { opencode } from "./opencode.ts";
import { Places } from "./places.ts";
import type { ClientFile, RuleFormat, Subject } from "./rules.ts";
import { type PlacedRule, rulesetsOf, strictness } from "./rulesets.ts";
import { vscode } from "./vscode.ts";

export interface CarriedRules {
  /** How many rules hold in nacre. */
  readonly count: number;
  /** Lines that name the rules which do not hold as they were written, and say what holds instead. */
  readonly notes: readonly string[];
  /** What becomes of a real program that no rule names. */
  readonly unmatched: Action;
  policyFor(layout: Layout): Policy;
}

export interface CarryOptions {
  /** Set for a server. It is used in place of the client's own tools, which rules that deny a whole tool switch off. */
  readonly replacesTools?: boolean | undefined;
  /** The policy's default, in place of the client's. */
  readonly unmatched?: Action | undefined;
}

/** Reads clients' permission files. One client's are merged as it would, and those of a later client lie over them. */
export function carryOver(files: readonly ClientFile[], options: CarryOptions = {}): CarriedRules {
  const readings = files.map(read);
  const clients = [...new Set(readings.map(({ client }) => client))];
  const merged = clients.flatMap((client) => {
    const own = readings.filter((reading) => reading.client === client);
    const rules = own.flatMap((reading) => reading.rules);
    return own[0]!.isOrdered ? rules : rules.sort(byPrecedence);
  });
  const rules = options.replacesTools ? merged.map(withoutSwitches) : merged;
  const unmatched = clients
    .map((client) => readings.findLast((one) => one.client === client && one.unmatched)?.unmatched ?? client.unmatched)
    .reduce<Action>((one, other) => (strictness[other] > strictness[one] ? other : one), "allow");
  return {
    count: rules.filter(({ subjects }) => subjects.length > 0).length,
    notes: notesOn(rules),
    unmatched,
    policyFor: (layout) => ({
      default: options.unmatched ?? unmatched,
      rulesets: rulesetsOf(rules, new Places(layout)),
    }),
  };
}

function read(file: ClientFile) {
  try {
    const client = clientOf(file);
    const { rules, ...rest } = client.read(file);
    return { client, rules: rules.map((rule): PlacedRule => ({ ...rule, source: file.name })), ...rest };
  } catch (error) {
    throw new Failure(`--permit ${file.name}: ${causeOf(error)}`);
  }
}

/** A file with no rules in it yet is known by its place. */
function clientOf({ path, text }: ClientFile): RuleFormat {
  if (/\.rules$/i.test(path)) return codex;
  if (/\.toml$/i.test(path)) return gemini;
  const keys = Object.keys(parseJsonc(text) as object);
  const folder = basename(dirname(path));
  if (folder === ".gemini") return gemini;
  if (keys.includes("permissions") || folder === ".claude") return claudeCode;
  if (keys.includes("permission") || /^opencode\.jsonc?$/.test(basename(path))) return opencode;
  if (keys.some((key) => key.startsWith("chat.")) || folder === ".vscode") return vscode;
  throw new Error(
    'expected a policy, which has a "default", or the rules of Claude Code, Codex, Gemini CLI, opencode or VS Code',
  );
}

function byPrecedence(one: PlacedRule, other: PlacedRule): number {
  return (one.rank ?? 0) - (other.rank ?? 0) || strictness[one.action] - strictness[other.action];
}

/** Where a stronger rule makes an exception to it, such a deny is the start of a list, and no switch. */
function withoutSwitches(rule: PlacedRule, index: number, all: readonly PlacedRule[]): PlacedRule {
  if (!rule.isWholeTool || rule.action !== "deny") return rule;
  const toolOf = (subject: Subject): string => (subject.kind === "files" ? subject.access : "shell");
  const exceptions = all.slice(index + 1).flatMap(({ action, subjects }) => (action === "deny" ? [] : subjects));
  const subjects = rule.subjects.filter((subject) => exceptions.some((other) => toolOf(other) === toolOf(subject)));
  const note = "left out, as the server stands in for the tools that are switched off";
  return subjects.length < rule.subjects.length ? { ...rule, subjects, note } : rule;
}

function notesOn(rules: readonly PlacedRule[]): string[] {
  const texts = new Map<string, string[]>();
  for (const { source, note, text } of rules) {
    const head = `${source}: ${note}`;
    if (note) texts.set(head, [...(texts.get(head) ?? []), text]);
  }
  return [...texts].map(([head, all]) => `${head}: ${all.join(", ")}`.replace(/\p{Cc}/gu, " "));
}
