import { ArithmeticError, type Scalar } from "../context.ts";

/**
 * Bash expands `$x + 1` and parses the result. To parse only once, the source has a hole for each expansion:
 * a NUL, which no shell string contains, and then one character that gives the hole's number.
 */
export const holeMark = "\0";
const firstHoleCode = 0x100;
export const maxHoles = 0xd000;

export function holeText(index: number): string {
  return holeMark + String.fromCharCode(firstHoleCode + index);
}

export function holeAt(source: string, offset: number): number {
  return source.charCodeAt(offset + 1) - firstHoleCode;
}

export function fillHoles(source: string, holes: readonly Scalar[]): string {
  let filled = "";
  let from = 0;
  for (let at = source.indexOf(holeMark); at >= 0; at = source.indexOf(holeMark, from)) {
    filled += source.slice(from, at) + (holes[holeAt(source, at)] ?? "");
    from = at + 2;
  }
  return filled + source.slice(from);
}

/** What is wrong with an expression, and where the token that bash blames begins. */
export class Fault {
  readonly source: string;
  readonly problem: string;
  readonly offset: number;

  constructor(source: string, problem: string, offset: number) {
    this.source = source;
    this.problem = problem;
    this.offset = offset;
  }

  toError(holes: readonly Scalar[]): ArithmeticError {
    const expression = fillHoles(this.source, holes).replace(/^[ \t]+/, "");
    const token = fillHoles(this.source.slice(this.offset), holes);
    return new ArithmeticError(`${expression}: ${this.problem} (error token is "${token}")`);
  }
}
