import type { Budget, Task } from "@x/kernel";
import { EdError } from "./buffer.ts";
import type { CommandLine, Session, Substitution } from "./session.ts";

/** Runs what follows `s`, and returns its flags for printing. */
export function* substitute(session: Session, line: CommandLine, first: number, last: number): Task<string> {
  const { buffer, process } = session;
  const substitution = /^[gpr\d]*$/.test(line.rest) ? repeatLast(session, line.rest) : yield* read(session, line);
  session.lastSubstitution = substitution;
  let changed = false;
  for (let number = first, left = last - first; left >= 0; number++, left--) {
    const text = apply(substitution, buffer.at(number).text, process.budget);
    if (text === undefined) continue;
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

function apply({ regex, replacement, occurrence }: Substitution, text: string, budget: Budget): string | undefined {
  let result: string | undefined;
  let copied = 0;
  let previousEnd = -1;
  for (let from = 0, count = 0; from <= text.length && (occurrence === 0 || count < occurrence); ) {
    const match = regex.exec(text, from, budget);
    if (!match) break;
    from = match.end > match.start ? match.end : match.end + ((text.codePointAt(match.end) ?? 0) > 0xffff ? 2 : 1);
    if (match.end === previousEnd) continue;
    previousEnd = match.end;
    if (++count < occurrence) continue;
    budget.require(
      "maxStringSize",
      (result?.length ?? 0) + (match.end - match.start) * replacement.split(/[&\\]/).length,
    );
    const filled = replacement.replace(/&|\\(.)/gs, (_, escaped: string | undefined) => {
      if (escaped === undefined) return match.group(0)!;
      return /[1-9]/.test(escaped) ? (match.group(Number(escaped)) ?? "") : escaped;
    });
    result = (result ?? "") + text.slice(copied, match.start) + filled;
    copied = match.end;
  }
  return result === undefined ? undefined : result + text.slice(copied);
}
