import type { Budget } from "@x/kernel";
import { compileRegex } from "@x/pattern";
import { counted, UsageFailure } from "@x/utility";
import { isHeading } from "../diff/headings.ts";
import { fatal } from "../failure.ts";

const range = /^(\d*|\^?\/(?:[^/\\]|\\.)*\/)(?:,([+-]?\d*|\/(?:[^/\\]|\\.)*\/))?$/s;

/** The lines, counted from 0 and in order, that `-L` chooses. With no range, that is all of them. */
export function chooseLines(
  ranges: readonly string[],
  path: string,
  lines: readonly string[],
  budget: Budget,
): number[] {
  function search(pattern: string, from: number, isCandidate: (line: string) => boolean = () => true): number {
    const regex = compileRegex(pattern, { dialect: "basic" });
    const found = lines.findIndex(
      (line, place) => place >= from && isCandidate(line) && regex.test(line.replace(/\n$/, ""), budget),
    );
    if (found < 0) throw fatal(`-L parameter '${pattern}' starting at line ${from + 1}: No match`);
    return found;
  }

  /** The first and the last line. A pattern is sought from `anchor`, unless a caret sends it to the top. */
  function endsOf(written: string, anchor: number): [number, number] {
    const from = written.startsWith("^") ? 0 : anchor;
    const name = /^\^?:(.+)/s.exec(written)?.[1];
    if (name !== undefined) {
      const first = search(name, from, isHeading);
      const next = lines.findIndex((line, place) => place > first && isHeading(line));
      return [first, (next < 0 ? lines.length : next) - 1];
    }
    const [, start, end = ""] = range.exec(written) ?? [];
    if (start === undefined) throw new UsageFailure(`invalid range for -L: ${written}`);
    if ([start, end].some((part) => /^[+-]?0+$/.test(part))) throw fatal("-L invalid line number: 0");
    const first = start.endsWith("/") ? search(start.replace(/^\^?\/|\/$/g, ""), from) : Number(start || "1") - 1;
    if (end.startsWith("/")) return [first, search(end.slice(1, -1), first + 1)];
    if (/^[+-]/.test(end)) return [first, Math.max(0, first + Number(end) - Math.sign(Number(end)))];
    return [first, end === "" ? Infinity : Number(end) - 1];
  }

  const isChosen = new Uint8Array(lines.length).fill(ranges.length === 0 ? 1 : 0);
  let next = 0;
  for (const written of ranges) {
    const [first = 0, last = 0] = endsOf(written, next).sort((one, other) => one - other);
    if (first >= lines.length) throw fatal(`file ${path} has only ${counted(lines.length, "line")}`);
    next = Math.min(last + 1, lines.length);
    isChosen.fill(1, first, next);
  }
  return [...lines.keys()].filter((line) => isChosen[line]);
}
