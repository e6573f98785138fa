import { Budget } from "@x/kernel";
import { type Action, Permit, type Rule, type Ruleset } from "@x/permit";
import type { Places } from "./places.ts";
import type { ClientRule, Files } from "./rules.ts";

export interface PlacedRule extends ClientRule {
  /** The name of its file. */
  readonly source: string;
}

export const strictness: Readonly<Record<Action, number>> = { allow: 0, ask: 1, deny: 2 };

/**
 * Rulesets that decide as the client would, from its rules in order, weakest first. Only on commands can they loosen
 * what lies beneath them: leave to use a file is no more than an exception to the client's other rules.
 */
export function rulesetsOf(rules: readonly PlacedRule[], places: Places): Ruleset[] {
  const onFiles = rules.map(({ action, subjects }) =>
    subjects.flatMap((subject) => (subject.kind === "files" ? pathRules(subject, action, places) : [])),
  );
  const permit = new Permit({ default: "allow", rulesets: onFiles });
  const hasExceptions = rules.some(({ action }, index) =>
    onFiles.slice(index + 1).some(([later]) => later && strictness[later.action] < strictness[action]),
  );
  const unlessExcepted = (rule: Rule): Rule => {
    if (!hasExceptions || rule.match.kind !== "path") return rule;
    const { when } = rule.match;
    const decides: typeof when = (path, effect, by) =>
      (when?.(path, effect, by) ?? true) &&
      permit.judge(effect, { budget: new Budget(), site: undefined }).action === rule.action;
    return { ...rule, match: { ...rule.match, when: decides } };
  };

  return rules.flatMap(({ source: name, action, subjects, text, reason = `the file says ${text}` }, index) => {
    const matches = subjects.filter((subject) => subject.kind !== "files");
    const rest = matches.map((match): Rule => ({ action, match, reason }));
    const paths = action === "allow" ? [] : onFiles[index]!.map((rule) => ({ ...unlessExcepted(rule), reason }));
    const isOnCommands = matches.some(({ kind }) => kind !== "host");
    return [
      { name, rules: rest, restrictive: !isOnCommands },
      { name, rules: paths, restrictive: true },
    ].filter((ruleset) => ruleset.rules.length > 0);
  });
}

function pathRules(files: Files, action: Action, places: Places): Rule[] {
  const { access, when } = files;
  const narrowing = when && { when: (path: string) => when(places.spellingsOf(path)) };
  return places.globsOf(files).map((glob) => ({ action, match: { kind: "path", access, glob, ...narrowing } }));
}
