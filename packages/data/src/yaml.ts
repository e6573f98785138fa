export { Composer, CST, Lexer, Parser } from "yaml";
