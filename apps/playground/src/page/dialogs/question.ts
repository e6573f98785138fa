import { describeMatch } from "@x/permit";
import type { Choice, Question } from "@x/shell";
import { element } from "../dom.ts";
import { visible } from "../text.ts";
import { choose } from "./choose.ts";

export function askPerson({ summary, call, rule, suggestion, signal }: Question): Promise<Choice> {
  const facts = [
    ["Why ask", rule ? (rule.reason ?? describeMatch(rule.match)) : "no rule covers it"],
    ["Command", call],
    ["“Always” covers", describeMatch(suggestion)],
  ] as const;
  const rows = facts.flatMap(([name, value]) =>
    value === undefined ? [] : [element("dt", {}, name), element("dd", {}, visible(value))],
  );
  return choose<Choice>({
    title: "Allow this?",
    body: [element("pre", { className: "asked" }, visible(summary)), element("dl", {}, ...rows)],
    choices: {
      "deny-always": "Always deny",
      "deny-once": "Deny once",
      "allow-always": "Always allow",
      "allow-once": "Allow once",
    },
    safe: "deny-once",
    primary: "allow-once",
    signal,
  });
}
