import type { Input, PendingHereDocument } from "../input/input.ts";
import { readDelimiter } from "../scanner/here-document.ts";
import type { Token } from "../scanner/tokens.ts";
import type { AndOr, Assignment, Command, Pipeline, Redirection, SimpleCommand, Statement, Word } from "../tree.ts";

export type Element = Word | Assignment | Redirection;

/** What `!` and `time` add to a pipeline. */
export interface PipelinePrefix {
  readonly start: number;
  negated: boolean;
  timed?: "default" | "posix";
}

export function background(body: AndOr | Pipeline | Command, end: number): Statement {
  return { type: "Background", start: body.start, end, body };
}

export function andOr(operands: (Pipeline | Command)[], operators: ("&&" | "||")[]): AndOr | Pipeline | Command {
  const first = operands[0]!;
  if (operands.length === 1) return first;
  return { type: "AndOr", start: first.start, end: operands.at(-1)!.end, operands, operators };
}

export function pipeline(commands: Command[], operators: ("|" | "|&")[]): Pipeline | Command {
  const first = commands[0]!;
  if (commands.length === 1) return first;
  return { type: "Pipeline", start: first.start, end: commands.at(-1)!.end, commands, operators, negated: false };
}

export function prefixedPipeline(prefix: PipelinePrefix, body: Pipeline | Command | undefined, end: number): Pipeline {
  if (body?.type === "Pipeline") return { ...body, ...prefix };
  return { type: "Pipeline", ...prefix, end, commands: body ? [body] : [], operators: [] };
}

export function simpleCommand(elements: readonly Element[], line: number): SimpleCommand {
  const assignments: Assignment[] = [];
  const words: (Word | Assignment)[] = [];
  const redirections: Redirection[] = [];
  for (const element of elements) {
    if (element.type === "Redirect" || element.type === "HereDocument") redirections.push(element);
    else if (element.type === "Assignment" && words.length === 0) assignments.push(element);
    else words.push(element);
  }
  const { start } = elements[0]!;
  return { type: "SimpleCommand", start, end: elements.at(-1)!.end, line, assignments, words, redirections };
}

/** A here-document is left with the input, which fills in its body after the next newline. */
export function redirection(input: Input, { start, value }: Token<"redirection">, word: Token<"word">): Redirection {
  const { operator } = value;
  const { end, value: target } = word;
  if (operator !== "<<" && operator !== "<<-") return { type: "Redirect", start, end, ...value, operator, target };
  const document: PendingHereDocument = {
    type: "HereDocument",
    start,
    end,
    ...value,
    operator,
    ...readDelimiter(target),
    body: { type: "Word", start: end, end, text: "", parts: [] },
  };
  input.hereDocuments.push(document);
  return document;
}
