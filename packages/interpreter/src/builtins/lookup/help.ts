import { compareText } from "@x/kernel";
import { compileGlob, hasGlobSyntax } from "@x/pattern";
import { type Builtin, parseArguments } from "../builtin.ts";
import { allBuiltins } from "../table.ts";
import { builtinSummaries, syntaxTopics, type Topic } from "./topics.ts";

export function helpTopics(): Topic[] {
  const builtins = [...allBuiltins().values()].map(({ name, usage }) => ({
    name,
    usage,
    summary: builtinSummaries.get(name) ?? "",
  }));
  return [...builtins, ...syntaxTopics].sort((a, b) => compareText(a.name, b.name));
}

export const help: Builtin = {
  name: "help",
  usage: "help [-dms] [pattern ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, help, "dms", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const topics = helpTopics();
    const [first] = operands;
    if (first === undefined) {
      const lines = topics.map(
        ({ name, usage }) => `${allBuiltins().has(name) && !shell.builtins.has(name) ? "*" : " "}${usage}\n`,
      );
      return shell.print(
        `These commands are part of the shell. \`help name' describes one; a star marks one that is disabled.\n\n${lines.join("")}`,
      );
    }
    const found = operands.flatMap((pattern) => {
      const glob = compileGlob(pattern);
      const matching = topics.filter(({ name }) => name === pattern || glob.matches(name, shell.budget));
      return matching.length > 0 ? matching : topics.filter(({ name }) => name.startsWith(pattern));
    });
    if (found.length === 0) {
      const last = operands.at(-1);
      return shell.fail(
        `help: no help topics match \`${last}'.  Try \`help help' or \`man -k ${last}' or \`info ${last}'.`,
      );
    }
    const heading = hasGlobSyntax(first, false)
      ? `Shell commands matching keyword${operands.length > 1 ? "s" : ""} \`${operands.join(", ")}'\n\n`
      : "";
    return shell.print(heading + found.map((topic) => describe(topic, options)).join(""));
  },
};

function describe({ name, usage, summary }: Topic, options: ReadonlyMap<string, string>): string {
  if (options.has("d")) return `${name} - ${summary}\n`;
  if (options.has("m"))
    return `NAME\n    ${name} - ${summary}\n\nSYNOPSIS\n    ${usage}\n\nDESCRIPTION\n    ${summary}\n`;
  return `${name}: ${usage}\n${options.has("s") ? "" : `    ${summary}\n`}`;
}
