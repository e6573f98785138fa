import type { Task } from "@x/kernel";
import { compileRegex } from "@x/pattern";
import type { Repository } from "../repository/repository.ts";

/** Gives what a line adds to the `@@` line of the hunks below it, if it begins something such as a function. */
export type HeadingRule = (line: string) => string | undefined;

export function isHeading(line: string): boolean {
  return /^[A-Za-z_$]/.test(line);
}

const name = String.raw`[A-Za-z_]\w*`;
const oneOf = (words: string): string => `(${words.replaceAll(" ", "|")})`;
/** A line that starts like this is shown from there, without its indent. */
const startingWith = (pattern: string): string => String.raw`^\s*((${pattern}).*)`;
const mayOpenBlock = String.raw`(\{\s*)?(#.*)?$`;

/** By the `diff` attribute. They are written as the setting `diff.NAME.xfuncname` is: a `!` rules a line out. */
const languages = new Map<string, readonly string[]>(
  Object.entries({
    bash: [
      String.raw`^\s*(${name}\s*\(\s*\))`,
      String.raw`^\s*(function\s+${name}(\s*\(\s*\)|\s)\s*(\{|\({1,2}|\[\[))`,
    ],
    cpp: [String.raw`!^${name}:\s*(//|/\*|$)`, String.raw`^((::\s*)?${name}.*)`],
    css: [String.raw`![;:]\s*$`, String.raw`^[.#@:[]?\w.*`],
    elixir: [startingWith(String.raw`${oneOf("def defp defmacro defmodule defimpl defprotocol test")}\s`)],
    golang: [startingWith(String.raw`func|type\s.*${oneOf("struct interface")}`)],
    html: [startingWith(String.raw`<[hH][1-6](>|\s.*>)`)],
    java: [
      String.raw`!^\s*${oneOf("if for while do switch catch throw return new instanceof")}`,
      startingWith(String.raw`([a-z]+\s+)*${oneOf("class interface enum")}\s+[A-Za-z][A-Za-z0-9_$]*\s`),
      startingWith(String.raw`([A-Za-z_&<>](\w|[][<>?&,.])*\s+)+${name}\s*\([^;]*$`),
    ],
    kotlin: [startingWith(String.raw`([a-z]+\s+)*${oneOf("class interface fun")}\s`)],
    markdown: [String.raw`^ ? ? ?#{1,6}\s.*`],
    perl: [
      "^(package .*|=head[0-9] .*)",
      String.raw`^sub [[:alnum:]_:']+\s*(\([^)]*\)\s*)?(:[^#;]*)?${mayOpenBlock}`,
      String.raw`^${oneOf("BEGIN UNITCHECK CHECK INIT END AUTOLOAD DESTROY")}\s*${mayOpenBlock}`,
    ],
    php: [
      startingWith(String.raw`(${oneOf("abstract final static public protected private")}\s+)*function`),
      startingWith(String.raw`(${oneOf("abstract final")}\s+)?class|${oneOf("interface trait enum")}`),
    ],
    python: [startingWith(String.raw`(async\s+def|def|class)\s`)],
    ruby: [startingWith(String.raw`${oneOf("def class module")}\s`)],
    rust: [
      startingWith(
        String.raw`(pub(\([^)]+\))?\s+)?((const|async|unsafe|extern\s+"[^"]+")\s+)?` +
          String.raw`${oneOf("fn impl trait struct enum union mod macro_rules!")}(\s|<)[^;]*$`,
      ),
    ],
  }),
);

/** `driver` is the file's `diff` attribute. */
export function* headingRuleOf({ config, process }: Repository, driver: string | undefined): Task<HeadingRule> {
  const patterns = driver && ((yield* config.get(`diff.${driver}.xfuncname`))?.split("\n") ?? languages.get(driver));
  if (!patterns) return (line) => (isHeading(line) ? line : undefined);
  const tests = patterns.map((pattern) => ({
    rulesOut: pattern.startsWith("!"),
    regex: compileRegex(pattern.replace(/^!/, ""), { dialect: "extended" }),
  }));
  return (written) => {
    const line = written.replace(/\r?\n$/, "");
    const test = tests.find(({ regex }) => regex.test(line, process.budget));
    if (!test || test.rulesOut) return undefined;
    const match = test.regex.exec(line, 0, process.budget)!;
    return match.group(1) ?? match.group(0);
  };
}
