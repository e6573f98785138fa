// Leaves out of chevrotain what a hand-fed `EmbeddedActionsParser` never reaches: the lexer, concrete trees, recovery,
// content assist, validation and most of lodash. Tests of a grammar import the source, and so get all of it.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";

const absent = (...names) =>
  names.map((name) => `export function ${name}() { throw new Error("chevrotain's ${name} is left out"); }`).join("\n");

const replacements = {
  "api.js": `export { EmbeddedActionsParser } from "./parse/parser/parser.js";
    export { createToken } from "./scan/tokens_public.js";`,
  "lexer_public.js": "export const Lexer = { NA: /NOT_APPLICABLE/ };",
  "context_assist.js": "export class ContentAssist { initContentAssist() {} }",
  "recoverable.js": `export const IN_RULE_RECOVERY_EXCEPTION = "InRuleRecoveryException";
    export class Recoverable {
      initRecoverable() { this.recoveryEnabled = false; } attemptInRepetitionRecovery() {} getHumanReadableRuleStack() {}
    }`,
  "tree_builder.js": `export class TreeBuilder {
    initTreeBuilder() {} cstInvocationStateUpdate() {} cstFinallyStateUpdate() {} cstPostTerminal() {} cstPostNonTerminal() {}
  }`,
  // The grammars word their own errors.
  "errors_public.js": `const message = () => "", provider = new Proxy({}, { get: () => message });
    export { provider as defaultParserErrorProvider, provider as defaultGrammarValidatorErrorProvider,
      provider as defaultGrammarResolverErrorProvider };`,
  "follow.js": absent("computeAllProdsFollows"),
  "checks.js": absent(
    "validateAmbiguousAlternationAlternatives",
    "validateEmptyOrAlternative",
    "validateGrammar",
    "validateLookahead",
    "validateNoLeftRecursion",
    "validateRuleIsOverridden",
    "validateSomeNonEmptyLookaheadPath",
  ),
};

/** Recording a grammar adds and deletes properties, which is slow on an object that has been made fast beforehand. */
function makeFastAfterRecording(source) {
  const [makeFast, endRecording] = ["toFastProperties(this);", "this.disableRecording();"];
  if (!source.includes(makeFast) || !source.includes(endRecording)) throw new Error("chevrotain's parser has changed");
  return source.replace(makeFast, "").replace(endRecording, endRecording + makeFast);
}

export const trimChevrotain = {
  name: "trim chevrotain",
  setup(build) {
    const lodash = fileURLToPath(new URL("lodash.js", import.meta.url));
    build.onResolve({ filter: /^lodash-es$/ }, () => ({ path: lodash }));
    build.onLoad({ filter: /[\\/]chevrotain.lib.src/ }, ({ path }) => {
      const name = basename(path);
      const contents = name === "parser.js" ? makeFastAfterRecording(readFileSync(path, "utf8")) : replacements[name];
      return contents === undefined ? undefined : { contents, resolveDir: dirname(path) };
    });
  },
};
