import type { Input } from "../input/input.ts";

const CONTROL_OPERATORS = ["\n", ";", "&", "&&", "||", "|", "|&", "(", ")", ";;", ";&", ";;&"] as const;
const REDIRECTION_OPERATORS = ["<", ">", ">>", ">|", "<>", "<&", ">&", "&>", "&>>", "<<<", "<<", "<<-"] as const;

export type ControlOperator = (typeof CONTROL_OPERATORS)[number];
export type RedirectionOperator = (typeof REDIRECTION_OPERATORS)[number];
export type Operator = ControlOperator | RedirectionOperator;

const operators: ReadonlySet<string> = new Set([...CONTROL_OPERATORS, ...REDIRECTION_OPERATORS]);
const redirectionOperators: ReadonlySet<string> = new Set(REDIRECTION_OPERATORS);

function isOperator(text: string): text is Operator {
  return operators.has(text);
}

export function isRedirectionOperator(operator: Operator): operator is RedirectionOperator {
  return redirectionOperators.has(operator);
}

/** Reads the longest operator that comes next, if one does. Every prefix of an operator is an operator. */
export function readOperator(input: Input, first = input.peek()): Operator | undefined {
  if (!isOperator(first)) return undefined;
  if ((first === "<" || first === ">") && input.peekSecond() === "(") return undefined;
  input.position++;
  if (first === "\n") return first;
  let operator: Operator = first;
  for (;;) {
    const end = input.position;
    const next = input.peek();
    const longer: string = next === " " || next === "" ? "" : operator + next;
    if (!isOperator(longer)) {
      input.position = end;
      return operator;
    }
    operator = longer;
    input.position++;
  }
}

/** An operator as bash names it in a message. */
export function describeOperator(operator: string): string {
  return operator === "\n" ? "newline" : operator;
}
