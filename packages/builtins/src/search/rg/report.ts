import { encodeBase64 } from "@x/codecs";
import { byteLength, done, encode, hasRawBytes, type Process, type Task, turn } from "@x/kernel";
import type { Regex } from "@x/pattern";
import type { Line, LineSink } from "../grep/searcher.ts";
import { type Found, findAll } from "./matcher.ts";
import type { Source } from "./source.ts";

export interface Totals {
  searches: number;
  searches_with_match: number;
  bytes_searched: number;
  bytes_printed: number;
  matched_lines: number;
  matches: number;
}

export function noTotals(): Totals {
  return { searches: 0, searches_with_match: 0, bytes_searched: 0, bytes_printed: 0, matched_lines: 0, matches: 0 };
}

/** Takes the lines of each file in turn, and counts them. Subclasses also print them. */
export class Report implements LineSink {
  /** Of the current file. */
  totals = noTotals();
  protected name = "";
  protected source: Source | undefined;
  protected readonly process: Process;
  protected readonly regex: Regex;

  constructor(process: Process, regex: Regex) {
    this.process = process;
    this.regex = regex;
  }

  startFile(name: string, source: Source): void {
    this.name = name;
    this.source = source;
    this.totals = noTotals();
  }

  endFile(): Task<void> {
    return done;
  }

  startGroup(): Task<void> {
    return done;
  }

  /** `known` are the matches, if the search has them already. The text may then be several lines. */
  *line(line: Line, selected: boolean, known?: readonly Found[]): Task<void> {
    const found = known ?? (yield* findAll(this.regex, line.text, this.process.budget));
    if (selected) {
      this.totals.matches += found.length;
      this.totals.matched_lines += known ? line.text.split("\n").length : 1;
    }
    yield* this.print(line, selected, found);
  }

  protected print(_line: Line, _selected: boolean, _found: readonly Found[]): Task<void> {
    return done;
  }

  protected write(text: string): Task<void> {
    this.totals.bytes_printed += byteLength(text);
    return this.process.stdout.write(text);
  }
}

function jsonText(text: string): object {
  if (!hasRawBytes(text)) return { text };
  return { bytes: encodeBase64(encode(text)) };
}

export function jsonDuration(ms: number): object {
  return { secs: Math.floor(ms / 1000), nanos: Math.round((ms % 1000) * 1e6), human: `${(ms / 1000).toFixed(6)}s` };
}

export class JsonReport extends Report {
  #startedAt = 0;

  override startFile(name: string, source: Source): void {
    super.startFile(name, source);
    this.#startedAt = this.process.now();
  }

  #emit(type: string, data: object): Task<void> {
    return this.write(`${JSON.stringify({ type, data: { path: jsonText(this.name), ...data } })}\n`);
  }

  protected override *print({ text, number, offset }: Line, selected: boolean, found: readonly Found[]): Task<void> {
    if (this.totals.bytes_printed === 0) yield* this.#emit("begin", {});
    const whole = offset + byteLength(text) < this.source!.size ? `${text}\n` : text;
    let counted = 0;
    let position = 0;
    const submatches: object[] = [];
    for (const { start, end } of found) {
      position += byteLength(whole.slice(counted, start));
      counted = start;
      const match = whole.slice(start, end);
      submatches.push({ match: jsonText(match), start: position, end: position + byteLength(match) });
      if (this.process.budget.tick(2)) yield turn;
    }
    const data = { lines: jsonText(whole), line_number: number || null, absolute_offset: offset, submatches };
    yield* this.#emit(selected ? "match" : "context", data);
  }

  override *endFile(): Task<void> {
    const { totals } = this;
    if (totals.bytes_printed === 0) return;
    const stats = { elapsed: jsonDuration(this.process.now() - this.#startedAt), ...totals };
    yield* this.#emit("end", { binary_offset: this.source!.nulOffset ?? null, stats });
    totals.bytes_printed = stats.bytes_printed;
  }
}
