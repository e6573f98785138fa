import { EmbeddedActionsParser, type IOrAlt } from "../chevrotain.ts";

interface Rule {
  readonly ruleName: string;
  readonly originalGrammarAction: (...args: unknown[]) => unknown;
}

type Body<Result> = (() => Result) | { GATE?(): boolean; DEF(): Result };

/** Chevrotain finds a lookahead function by a rule's number, one of these, and the index of the use within the rule. */
const uses = { or: 1 << 8, option: 2 << 8, many: 3 << 8 };

/**
 * Follows the lookahead that chevrotain has worked out, without its bookkeeping for recovery and concrete trees, which
 * otherwise takes a third of the time. The first error is thrown, so nothing needs to be unwound.
 */
export abstract class LeanParser extends EmbeddedActionsParser {
  declare protected currRuleShortName: number;
  declare private readonly fullRuleNameToShort: Readonly<Record<string, number>>;
  declare private readonly lookAheadFuncsCache: ReadonlyMap<number, (alternatives?: unknown) => boolean | number>;

  protected abstract fail(): never;

  protected subruleInternal(called: unknown, _index?: number, options?: { readonly ARGS: unknown[] }): unknown {
    const { ruleName, originalGrammarAction: action } = called as Rule;
    const caller = this.currRuleShortName;
    this.currRuleShortName = this.fullRuleNameToShort[ruleName]!;
    const result = options ? action(...options.ARGS) : action();
    this.currRuleShortName = caller;
    return result;
  }

  protected orInternal<Result>(alternatives: readonly IOrAlt<Result>[], index: number): Result {
    const chosen = this.lookAheadFuncsCache.get(this.currRuleShortName | uses.or | index)!.call(this, alternatives);
    return chosen === undefined ? this.fail() : alternatives[chosen as number]!.ALT();
  }

  protected optionInternal<Result>(body: Body<Result>, index: number): Result | undefined {
    const isNext = this.lookAheadFuncsCache.get(this.currRuleShortName | uses.option | index)!;
    if (typeof body === "function") return isNext.call(this) ? body() : undefined;
    return body.GATE?.() !== false && isNext.call(this) ? body.DEF() : undefined;
  }

  protected manyInternal(index: number, body: Body<unknown>): void {
    const isNext = this.lookAheadFuncsCache.get(this.currRuleShortName | uses.many | index)!;
    if (typeof body === "function") while (isNext.call(this)) body();
    else while (body.GATE?.() !== false && isNext.call(this)) body.DEF();
  }
}
