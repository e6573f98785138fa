import type * as Tree from "@x/parser";
import { isName, knownWord, walk } from "@x/parser";

type ControlFlow = Tree.Group | Tree.If | Tree.Case | Tree.While | Tree.For | Tree.ArithmeticFor;

/** JavaScript engines parse `else if` and parentheses by recursion, which a longer chain could overflow. */
const LONGEST_CHAIN = 200;
const JUMPS = new Set(["break", "continue", "return", "exit"]);

/** Whether the command, its redirections aside, becomes native statements. */
export function isControlFlow(node: Tree.Statement): node is ControlFlow {
  switch (node.type) {
    case "Group":
    case "While":
    case "ArithmeticFor":
      return true;
    case "If":
      return node.branches.length <= LONGEST_CHAIN;
    case "For":
      return isName(node.name) && !node.words?.some(opensDescriptor);
    case "Case":
      return node.clauses.every(({ terminator }) => terminator === ";;");
    default:
      return false;
  }
}

export function isNativeChain({ operands }: Tree.AndOr): boolean {
  return operands.length <= LONGEST_CHAIN;
}

/** Whether the command's JavaScript is no expression. */
export function needsStatement(node: Tree.Statement): boolean {
  return node.type === "AndOr" || (isControlFlow(node) && node.redirections.length === 0);
}

export function isNegation({ negated, timed, commands }: Tree.Pipeline): boolean {
  return negated && !timed && commands.length > 0;
}

/** `break`, `continue`, `return` or `exit`, if the command is a call of one. */
export function jumpName(node: Tree.Statement): string | undefined {
  const word = node.type === "SimpleCommand" ? node.words[0] : undefined;
  const name = word && knownWord(word).value;
  return name !== undefined && JUMPS.has(name) ? name : undefined;
}

/** A process substitution lasts as long as the whole loop, which only the interpreter can arrange. */
function opensDescriptor(word: Tree.Word): boolean {
  let found = false;
  walk(word, (node) => {
    found ||= node.type === "ProcessSubstitution";
    return node.type === "Script" ? "skip" : undefined;
  });
  return found;
}
