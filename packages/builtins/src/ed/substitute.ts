import { patiently, type Task, toTask } from "@x/kernel";
import { substitute as replaceMatches } from "@x/pattern";
import { plainSubstitution } from "../text/plain-substitution.ts";
import { EdError } from "./buffer.ts";
import type { CommandLine, Session, Substitution } from "./session.ts";

/** Runs what follows `s`, and returns its flags for printing. */
export function* substitute(session: Session, line: CommandLine, first: number, last: number): Task<string> {
  const { buffer, process } = session;
  const substitution = /^[gpr\d]*$/.test(line.rest) ? repeatLast(session, line.rest) : yield* read(session, line);
  session.lastSubstitution = substitution;
  const { regex, replacement, occurrence } = substitution;
  const change = plainSubstitution(regex, replacement, Math.max(occurrence, 1), occurrence === 0);
  const apply = (text: string) => replaceMatches(text, change, process.budget);
  let changed = false;
  for (let number = first, left = last - first; left >= 0; number++, left--) {
    const { text, count } = yield* toTask(patiently(process.budget, apply, buffer.at(number).text));
    if (count === 0) continue;
    buffer.splice(
      number - 1,
      1,
      text.split("\n").map((part) => ({ text: part })),
    );
    number = buffer.current;
    changed = true;
  }
  if (!changed && !session.inGlobal) throw new EdError("No match");
  return substitution.printFlags;
}

function repeatLast({ lastSubstitution: last, lastRegex }: Session, flags: string): Substitution {
  if (!last) throw new EdError("No previous substitution");
  const occurrence = flags.includes("g") ? Number(last.occurrence === 0) : last.occurrence;
  return {
    regex: flags.includes("r") ? lastRegex! : last.regex,
    replacement: last.replacement,
    occurrence: Number(/\d+/.exec(flags)?.[0] ?? occurrence),
    printFlags: flags.includes("p") ? (last.printFlags ? "" : "p") : last.printFlags,
  };
}

function* read(session: Session, line: CommandLine): Task<Substitution> {
  const delimiter = line.take(/^\S/u);
  if (!delimiter) throw new EdError("Invalid pattern delimiter");
  const pattern = line.takePattern(delimiter);
  if (!line.skip(delimiter)) throw new EdError("Missing pattern delimiter");
  let replacement = "";
  let item = line.take(/^\\?./su);
  for (; item !== undefined && item !== delimiter; item = line.take(/^\\?./su)) {
    replacement += item === "\\" ? "\\\n" : item;
    if (item !== "\\") continue;
    const next = yield* line.more();
    if (next === undefined) throw new EdError("Unexpected end-of-file");
    line.rest = next;
  }
  if (replacement === "%") {
    if (!session.lastSubstitution) throw new EdError("No previous substitution");
    replacement = session.lastSubstitution.replacement;
  }
  const flags = item === undefined ? "p" : line.rest;
  if (!/^(?:[glnpiI]|[1-9]\d*(?!\d))*$/.test(flags)) throw new EdError("Invalid command suffix");
  return {
    regex: session.regex(pattern, /i/i.test(flags)),
    replacement,
    occurrence: flags.includes("g") ? 0 : Number(/\d+/.exec(flags)?.[0] ?? 1),
    printFlags: flags.replace(/[^lnp]/g, ""),
  };
}
