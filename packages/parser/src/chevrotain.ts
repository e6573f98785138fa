export type { IOrAlt, IToken, TokenType } from "chevrotain";
export { createToken, EmbeddedActionsParser } from "chevrotain";
