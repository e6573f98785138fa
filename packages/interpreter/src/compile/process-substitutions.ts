import type { Assignment, CompoundCommand, Redirection, SimpleCommand, Word } from "@x/parser";
import { closeSubstitutions } from "../run/substitution.ts";
import { guarded, type Step } from "../shell/outcome.ts";

/** Wraps a command whose own words may start process substitutions, to close their descriptors when it ends. */
export function closingSubstitutions(node: SimpleCommand | CompoundCommand, step: Step): Step {
  const starts =
    (node.redirections.length > 0 && node.redirections.some(targetMaySubstitute)) ||
    ("words" in node && node.words?.some(maySubstitute)) ||
    (node.type === "SimpleCommand" && node.assignments.length > 0 && node.assignments.some(maySubstitute));
  return starts ? thenClosingSubstitutions(step) : step;
}

function thenClosingSubstitutions(step: Step): Step {
  return (shell) => guarded(shell, step, closeSubstitutions, shell.substitutionDescriptors.length);
}

function targetMaySubstitute(redirection: Redirection): boolean {
  return redirection.type === "Redirect" && maySubstitute(redirection.target);
}

const processSubstitution = /[<>]\(/;

function maySubstitute(node: Word | Assignment): boolean {
  const value = node.type === "Assignment" ? node.value : node;
  if (value.type === "ArrayLiteral") return value.elements.some((element) => maySubstitute(element.value));
  return processSubstitution.test(value.text);
}
