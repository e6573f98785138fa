import { defaultLimits } from "@x/kernel";
import { widthOf } from "../characters/character-set.ts";
import { PatternError } from "./error.ts";

/** A place in the text of a pattern. */
export class Cursor {
  readonly source: string;
  position = 0;
  #depth = 0;

  constructor(source: string) {
    this.source = source;
  }

  get atEnd(): boolean {
    return this.position >= this.source.length;
  }

  peek(offset = 0): string {
    return this.source.charAt(this.position + offset);
  }

  sees(text: string): boolean {
    return this.source.startsWith(text, this.position);
  }

  eat(text: string): boolean {
    if (!this.sees(text)) return false;
    this.position += text.length;
    return true;
  }

  /** Consumes what a sticky expression matches here. */
  match(expression: RegExp): RegExpExecArray | undefined {
    expression.lastIndex = this.position;
    const found = expression.exec(this.source);
    if (found) this.position = expression.lastIndex;
    return found ?? undefined;
  }

  /** Consumes one code point. */
  next(): number {
    const point = this.source.codePointAt(this.position)!;
    this.position += widthOf(point);
    return point;
  }

  /** Refuses a tree so deep that walking it could overflow the stack. */
  nested<T>(parse: () => T): T {
    if (this.#depth >= defaultLimits.maxNesting) throw new PatternError("Pattern is nested too deeply");
    this.#depth++;
    const result = parse();
    this.#depth--;
    return result;
  }
}
