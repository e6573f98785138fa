import { describeMatch } from "@x/permit";
import type { Choice, Question } from "@x/shell";
import { element } from "../dom.ts";
import { visible } from "../text.ts";
import { choose } from "./choose.ts";

/** The dialog covers the Stop button, so it has one of its own. */
export async function askPerson(question: Question, stop: () => Promise<void>): Promise<Choice> {
  const { summary, call, rule, suggestion, signal } = question;
  const facts = [
    ["Why ask", rule ? (rule.reason ?? describeMatch(rule.match)) : "no rule covers it"],
    ["Command", call],
    ["“Always” covers", describeMatch(suggestion)],
  ] as const;
  const rows = facts.flatMap(([name, value]) =>
    value === undefined ? [] : [element("dt", {}, name), element("dd", {}, visible(value))],
  );
  const choice = await choose<Choice | "stop">({
    title: "Allow this?",
    body: [element("pre", { className: "asked" }, visible(summary)), element("dl", {}, ...rows)],
    choices: {
      "deny-always": "Always deny",
      "deny-once": "Deny once",
      "allow-always": "Always allow",
      "allow-once": "Allow once",
      stop: "Stop the command",
    },
    safe: "deny-once",
    primary: "allow-once",
    signal,
  });
  if (choice !== "stop") return choice;
  await stop();
  return "deny-once";
}
