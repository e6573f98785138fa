import type { Budget } from "@x/kernel";
import { Failure } from "@x/utility";
import { expandEscapes } from "./escapes.ts";
import {
  forbidInSandbox,
  readEndOfCommand,
  readFileName,
  readLabel,
  readSubstitution,
  readTransliteration,
} from "./operands.ts";
import type { Action, Instruction, Jump, PlainName, Program, Selection, Syntax, TextAction } from "./program.ts";
import { Scanner, type Script } from "./scanner.ts";
import { readSelection } from "./selection.ts";

const expectedText = "expected \\ after `a', `c' or `i'";

/** Builds one program from the scripts of a command line. Blocks, labels and text carry over from one to the next. */
export class Parser {
  readonly #budget: Budget;
  readonly #instructions: Instruction[] = [];
  readonly #labels = new Map<string, number>();
  readonly #jumps: { jump: Jump; label: string }[] = [];
  readonly #blocks: { jump: Jump; scanner: Scanner; position: number }[] = [];
  /** A command whose script ended in a backslash, and its text so far. */
  #unfinished: { action: TextAction; source: string } | undefined;
  #quiet: boolean | undefined;
  #scanner!: Scanner;
  #syntax!: Syntax;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  add(script: Script, syntax: Syntax): void {
    this.#budget.require("maxScriptSize", script.text.length);
    this.#budget.charge(script.text.length);
    const scanner = new Scanner(script);
    this.#scanner = scanner;
    this.#syntax = syntax;
    this.#quiet ??= /^#n(\n|$)/.test(script.text);
    if (this.#unfinished) this.#readText(this.#unfinished.action, this.#unfinished.source);
    for (scanner.take(separators); scanner.peek() !== ""; scanner.take(separators)) {
      const selection = readSelection(scanner, syntax);
      const name = scanner.next();
      this.#checkUse(name, selection);
      const action = this.#readAction(name, selection);
      if (action?.name === "prepend") this.#instructions.push({ selection: firstLine(selection), action });
      else if (action) this.#instructions.push({ selection, action });
    }
  }

  finish(): Program {
    const block = this.#blocks.at(-1);
    if (block) throw new Failure(`${block.scanner.place(block.position, false)}: unmatched \`{'`, 1);
    if (this.#unfinished) this.#unfinished.action.text = this.#unfinished.source;
    for (let index = this.#jumps.length - 1; index >= 0; index--) {
      const { jump, label } = this.#jumps[index]!;
      const target = label === "" ? this.#instructions.length : this.#labels.get(label);
      if (target === undefined) throw new Failure(`can't find label for jump to \`${label}'`, 4);
      jump.target = target;
    }
    const place = this.#scanner.place(undefined, false);
    return { instructions: this.#instructions, quiet: this.#quiet === true, place };
  }

  #checkUse(name: string, { from, to }: Selection): void {
    const scanner = this.#scanner;
    const { posix } = this.#syntax;
    if (name === "") scanner.fail("missing command");
    if (posix && "eFvzQTRW".includes(name)) scanner.fail(`unknown command: \`${name}'`);
    if (to && (posix ? "qailr=" : "qQ").includes(name)) scanner.fail("command only uses one address");
    if (from && name === "#") scanner.fail("comments don't accept any addresses");
    if (from && name === ":") scanner.fail(": doesn't want any addresses");
    if (name === "}" && this.#blocks.length === 0) scanner.fail("unexpected `}'");
    if (from && name === "}") scanner.fail("`}' doesn't want any addresses");
  }

  #readAction(name: string, { from, to }: Selection): Action | undefined {
    const scanner = this.#scanner;
    const syntax = this.#syntax;
    switch (name) {
      case "s":
        return readSubstitution(scanner, syntax);
      case "y":
        return readTransliteration(scanner, syntax);
      case "a":
      case "i":
      case "c":
      case "e":
        return this.#readTextAction(name);
      case "{":
      case "b":
      case "t":
      case "T":
        return this.#readJump(name);
      case "q":
      case "Q":
      case "l": {
        const number = syntax.posix ? undefined : scanner.number();
        readEndOfCommand(scanner);
        return { name, number };
      }
      case "r":
      case "R":
      case "w":
      case "W": {
        const prepends = from?.kind === "line" && from.line === 0 && !to;
        return { name: prepends ? "prepend" : name, file: readFileName(scanner, syntax) };
      }
    }
    if (!"=dDFgGhHnNpPxz".includes(name)) {
      this.#readMark(name);
      return undefined;
    }
    readEndOfCommand(scanner);
    return { name: name as PlainName };
  }

  /** Reads a command that does nothing at run time. */
  #readMark(name: string): void {
    const scanner = this.#scanner;
    const here = this.#instructions.length;
    if (name === "#") scanner.take(/[^\n]*/y);
    else if (name === ":") this.#labels.set(readLabel(scanner) || scanner.fail('":" lacks a label'), here);
    else if (name === "}") {
      readEndOfCommand(scanner);
      this.#blocks.pop()!.jump.target = here;
    } else if (name !== "v") scanner.fail(`unknown command: \`${name}'`);
    else if (isNewerVersion(readLabel(scanner))) scanner.fail("expected newer version of sed");
  }

  #readJump(name: Jump["name"]): Jump {
    const scanner = this.#scanner;
    const jump = { name, target: 0 };
    if (name === "{") this.#blocks.push({ jump, scanner, position: scanner.position });
    else this.#jumps.push({ jump, label: readLabel(scanner) });
    return jump;
  }

  #readTextAction(name: TextAction["name"]): TextAction {
    const scanner = this.#scanner;
    const action = { name, text: "" };
    if (name === "e") forbidInSandbox(scanner, this.#syntax);
    const start = scanner.skipBlanks().peek();
    if (name === "e" && (start === "" || start === "\n")) return action;
    if (start === "") scanner.fail(expectedText);
    if (!scanner.eat("\\")) {
      if (this.#syntax.posix && scanner.next()) scanner.fail(expectedText);
      this.#readText(action, "");
    } else if (scanner.peek() !== "") this.#readText(action, scanner.eat("\n") ? "" : scanner.next());
    else if (this.#syntax.posix) scanner.fail("incomplete command");
    else this.#unfinished = { action, source: "" };
    return action;
  }

  #readText(action: TextAction, start: string): void {
    const scanner = this.#scanner;
    let source = start + scanner.take(/[^\\\n]*/y);
    this.#unfinished = undefined;
    while (scanner.next() === "\\") {
      const escaped = scanner.next();
      if (escaped === "") {
        this.#unfinished = { action, source: `${source}\n` };
        return;
      }
      source += `\\${escaped}${scanner.take(/[^\\\n]*/y)}`;
    }
    action.text = expandEscapes(`${source}\n`, "text", scanner, this.#syntax);
  }
}

const separators = /[; \t-\r]*/y;

function firstLine({ negated }: Selection): Selection {
  return { from: { kind: "line", line: 1 }, negated };
}

function isNewerVersion(version: string): boolean {
  const [major = 0, minor = 0, patch] = version.split(".").map(Number);
  return !(major < 4 || (major === 4 && (minor < 9 || (minor === 9 && patch === undefined))));
}
