import { andThen } from "@x/kernel";
import type { Command, CompoundCommand, FunctionDefinition, Statement, Subshell } from "@x/parser";
import { defineFunction } from "../run/functions.ts";
import { startSubshell, waitForCommand } from "../run/subshell.ts";
import { finish, finishPipeline } from "../run/trap-handlers.ts";
import { Jump, type Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { compileArithmeticCommand } from "./arithmetic.ts";
import { compileBackground, compileCoprocess } from "./background.ts";
import { compileCase, compileIf } from "./branches.ts";
import { compileConditional } from "./conditions.ts";
import { obeyingKeywordOption } from "./keyword-option.ts";
import { compileAndOr, compileList } from "./lists.ts";
import { compileArithmeticFor, compileFor, compileWhile } from "./loops.ts";
import { compilePipeline } from "./pipelines.ts";
import { closingSubstitutions } from "./process-substitutions.ts";
import { compileRedirections, runRedirected, withInputRedirected } from "./redirections.ts";
import { compileSelect } from "./select.ts";
import { compileSimpleCommand } from "./simple-command.ts";

const ownStep = Symbol("step");

/** A copy of the node that compiles to the given step. */
export function withStep<Node extends Statement>(node: Node, step: Step): Node {
  return { ...node, [ownStep]: step };
}

/** Turns a node into a closure. Everything that can be known from the text alone is worked out here, once. */
export function compileStatement(node: Statement): Step {
  if (ownStep in node) return node[ownStep] as Step;
  switch (node.type) {
    case "Background":
      return compileBackground(node);
    case "AndOr":
      return compileAndOr(node);
    case "Pipeline":
      return compilePipeline(node);
    case "SimpleCommand":
      return closingSubstitutions(node, obeyingKeywordOption(node, compileSimpleCommand));
    case "FunctionDefinition":
      return compileFunctionDefinition(node);
    case "Coprocess":
      return compileCoprocess(node);
    default:
      return closingSubstitutions(node, withRedirections(node, compileCompound(node)));
  }
}

/** `compileStatement`, put off until the first run: most functions of a large library never have one. */
export function compileOnUse(node: Statement): Step {
  let step: Step | undefined;
  return (shell) => {
    step ??= compileStatement(node);
    return step(shell);
  };
}

function compileCompound(node: CompoundCommand): Step {
  switch (node.type) {
    case "Group":
      return compileList(node.body);
    case "Subshell":
      return compileSubshell(node);
    case "If":
      return compileIf(node);
    case "Case":
      return compileCase(node);
    case "While":
      return compileWhile(node);
    case "For":
      return compileFor(node);
    case "ArithmeticFor":
      return compileArithmeticFor(node);
    case "Select":
      return compileSelect(node);
    case "ArithmeticCommand":
      return compileArithmeticCommand(node);
    case "ConditionalCommand":
      return compileConditional(node);
  }
}

function withRedirections(node: CompoundCommand, body: Step): Step {
  if (node.redirections.length === 0) return body;
  const site = { line: node.line, node };
  const redirections = compileRedirections(node.redirections);
  const step = redirections.feedInput ? withInputRedirected(body) : body;
  const fail: Step = (shell) => finish(1, shell);
  return (shell) => {
    shell.process.site = site;
    return runRedirected(shell, redirections, step, fail);
  };
}

function compileSubshell(node: Subshell): Step {
  const statements = node.body;
  const site = { line: node.line, node };
  const body = compileList(statements);
  return (shell) => {
    shell.process.site = site;
    shell.command = node;
    const subshell = startSubshell(shell, body);
    subshell.subshellDepth++;
    if (subshell.compatibility > 44) subshell.loopDepth = 0;
    subshell.parentJobs = undefined;
    subshell.lastCommand = lastCommandOf(statements);
    return andThen(waitForCommand(shell, subshell.process, node), finish, shell);
  };
}

function compileFunctionDefinition(node: FunctionDefinition): Step {
  const body = compileOnUse(node.body);
  const site = { line: node.line, node };
  const validName = !/[$"'\\`]/.test(node.name);
  return (shell) => {
    shell.process.site = site;
    const { posix } = shell.options;
    if (posix && shell.builtins.get(node.name)?.special)
      return exitWith(shell, `\`${node.name}': is a special builtin`);
    if (posix && !/^[A-Za-z_]\w*$/.test(node.name)) return exitWith(shell, `\`${node.name}': not a valid identifier`);
    if (!validName) return finish(shell.fail(`\`${node.name}': not a valid identifier`), shell);
    const source = shell.frame?.source ?? (shell.input === "c" ? "environment" : "main");
    return finishPipeline(defineFunction(shell, node, body, source), shell);
  };
}

function exitWith(shell: ShellState, message: string): number {
  shell.status = shell.fail(message, 2);
  return Jump.exit;
}

/** The simple command, if any, that is the last thing that a list can do. */
export function lastCommandOf(statements: readonly Statement[]): Command | undefined {
  const last = statements.at(-1);
  const command = last?.type === "AndOr" ? last.operands.at(-1) : last;
  return command?.type === "SimpleCommand" ? command : undefined;
}
