export type { IToken, TokenType } from "chevrotain";
export { createToken, EmbeddedActionsParser } from "chevrotain";
