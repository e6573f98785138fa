import type { Assignment, SimpleCommand, Word } from "@x/parser";
import type { Step } from "../shell/outcome.ts";

/** Compiles a command with regard to `set -k`, under which every word that looks like an assignment is one. */
export function obeyingKeywordOption(node: SimpleCommand, compile: (node: SimpleCommand) => Step): Step {
  const step = compile(node);
  if (!node.words.some(mayBeAssignment)) return step;
  let keywordStep: Step | undefined;
  return (shell) => {
    if (!shell.options.keyword) return step(shell);
    keywordStep ??= compile(withKeywordAssignments(node));
    return keywordStep(shell);
  };
}

function mayBeAssignment(word: Word | Assignment): boolean {
  return word.type === "Assignment" || word.text.includes("=");
}

function withKeywordAssignments(node: SimpleCommand): SimpleCommand {
  const found = node.words.map(asAssignment);
  const assignments = [...node.assignments, ...found.filter((assignment) => assignment !== undefined)];
  return { ...node, assignments, words: node.words.filter((_, index) => !found[index]) };
}

function asAssignment(word: Word | Assignment): Assignment | undefined {
  if (word.type === "Assignment") return word;
  const [first, ...rest] = word.parts;
  const [left, name, plus] = (first?.type === "Literal" && /^([A-Za-z_]\w*)(\+?)=/.exec(first.value)) || [];
  if (first?.type !== "Literal" || !left || !name) return undefined;
  const parts = [{ ...first, value: first.value.slice(left.length) }, ...rest];
  const value = { ...word, text: word.text.slice(left.length), parts };
  return { type: "Assignment", name, append: plus === "+", value, start: word.start, end: word.end };
}
