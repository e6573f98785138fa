// The build bundles this, so that awk and jq share one copy that is quick to import. Only its types are installed.
import type * as Types from "@chevrotain/types";
import { LLkLookaheadStrategy, EmbeddedActionsParser as OwnParser, createToken as ownCreateToken } from "chevrotain";

export type { IToken, ParserMethod, TokenType } from "@chevrotain/types";
export const createToken: typeof Types.createToken = ownCreateToken;
export const EmbeddedActionsParser: typeof Types.EmbeddedActionsParser = OwnParser;

/**
 * Decides by one token. Each decision is worked out when a program first meets it, since to prepare them all takes
 * longer than most programs run.
 */
export function lazyLookahead(): Types.ILookaheadStrategy {
  const strategy = new LLkLookaheadStrategy({ maxLookahead: 1 });
  return {
    validate: (options) => strategy.validate(options),
    buildLookaheadForAlternation: (options) => onFirstUse(() => strategy.buildLookaheadForAlternation(options)),
    buildLookaheadForOptional: (options) => onFirstUse(() => strategy.buildLookaheadForOptional(options)),
  };
}

function onFirstUse<Args extends unknown[], Choice>(build: () => (...args: Args) => Choice): (...args: Args) => Choice {
  let decide: ((...args: Args) => Choice) | undefined;
  return function (this: unknown, ...args) {
    decide ??= build();
    return decide.apply(this, args);
  };
}
