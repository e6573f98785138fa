import type { Word, WordPart } from "@x/parser";
import { add, wrap } from "../arithmetic/integers.ts";
import type { Integer } from "../context.ts";

/** Unquoted text, or a part that brace expansion does not look into. */
type Atom = string | WordPart;

/** One result of a brace expansion. */
export type Alternative = string | readonly Atom[];

type Item = Atom | Choice | Sequence;

interface Choice {
  readonly type: "Choice";
  readonly options: readonly (readonly Item[])[];
}

interface Sequence {
  readonly type: "Sequence";
  readonly first: Integer;
  readonly step: Integer;
  readonly count: number;
  readonly format: (value: Integer) => Atom;
}

export interface Braces {
  readonly items: readonly Item[];
  /** How deep the groups nest. */
  readonly depth: number;
}

/** Past this depth nothing is parsed, and running the expansion exceeds the limit on nesting. */
const maxParsedDepth = 1000;
/** What a quoted part or an expansion costs in each alternative, roughly. */
const partSize = 64;
const nowhere = { start: 0, end: 0 };
const numberRange = /^([-+]?\d+)\.\.([-+]?\d+)(?:\.\.([-+]?\d+))?$/;
const letterRange = /^([A-Za-z])\.\.([A-Za-z])(?:\.\.([-+]?\d+))?$/;

/** A `{` that has not been closed yet, with what stands between its commas. */
interface OpenGroup {
  readonly options: Item[][];
  depth: number;
}

export function hasBraces({ parts }: Word): boolean {
  return parseBraces(parts) !== undefined;
}

/** Returns `undefined` for a word without a brace expansion. */
export function parseBraces(parts: readonly WordPart[]): Braces | undefined {
  if (!parts.some((part) => part.type === "Literal" && part.value.includes("{"))) return undefined;
  const atoms = parts.flatMap<Atom>((part) => (part.type === "Literal" ? part.value.split(/([{},])/) : part));
  const open: OpenGroup[] = [{ options: [[]], depth: 0 }];
  for (const atom of atoms) {
    const group = open.at(-1)!;
    if (open.length > maxParsedDepth) return { items: [], depth: Number.POSITIVE_INFINITY };
    if (atom === "{") open.push({ options: [[]], depth: 0 });
    else if (atom === "," && open.length > 1) group.options.push([]);
    else if (atom === "}" && closes(open)) closeGroup(open, "}");
    else if (atom !== "") group.options.at(-1)!.push(atom);
  }
  while (open.length > 1) closeGroup(open, "");
  const { options, depth } = open[0]!;
  return depth > 0 ? { items: options[0]!, depth } : undefined;
}

/** An outermost group passes over a `}` until it has a comma or `..`, unless it is a `{}` that starts the word. */
function closes(open: readonly OpenGroup[]): boolean {
  if (open.length !== 2) return open.length > 2;
  const { options } = open[1]!;
  const latest = options[0]!.at(-1);
  if (latest === undefined && open[0]!.options[0]!.length === 0) return true;
  return options.length > 1 || (typeof latest === "string" && latest.includes(".."));
}

function closeGroup(open: OpenGroup[], closer: "}" | ""): void {
  const { options, depth } = open.pop()!;
  const parent = open.at(-1)!;
  const items = parent.options.at(-1)!;
  const choice: Choice | undefined = options.length > 1 ? { type: "Choice", options } : undefined;
  const expansion = closer === "}" ? (choice ?? parseSequence(options[0]!)) : undefined;
  parent.depth = Math.max(parent.depth, expansion ? depth + 1 : depth);
  if (expansion) {
    items.push(expansion);
    return;
  }
  for (const [index, option] of options.entries()) {
    items.push(index === 0 ? "{" : ",");
    for (const item of option) items.push(item);
  }
  items.push(closer);
}

function parseSequence([text, ...more]: readonly Item[]): Sequence | undefined {
  if (typeof text !== "string" || more.length > 0) return undefined;
  const letters = letterRange.exec(text);
  const [, from, to, by = "1"] = letters ?? numberRange.exec(text) ?? [];
  if (from === undefined || to === undefined) return undefined;
  const first = BigInt(letters ? from.charCodeAt(0) : from);
  const last = BigInt(letters ? to.charCodeAt(0) : to);
  const stride = BigInt(by.replace("-", "")) || 1n;
  if ([first, last, stride].some((value) => BigInt.asIntN(64, value) !== value)) return undefined;
  const step = last < first ? -stride : stride;
  const width = /^-?0./.test(from) || /^-?0./.test(to) ? Math.max(from.length, to.length) : 0;
  const format = letters ? formatLetter : (value: Integer) => formatNumber(value, width);
  return { type: "Sequence", first: wrap(first), step: wrap(step), count: Number((last - first) / step) + 1, format };
}

function formatNumber(value: Integer, width: number): string {
  return value < 0 ? `-${`${-value}`.padStart(width - 1, "0")}` : `${value}`.padStart(width, "0");
}

/** The backslash between `Z` and `a` is lost to quote removal. */
function formatLetter(code: Integer): Atom {
  return code === 0x5c ? { type: "SingleQuoted", value: "", ...nowhere } : String.fromCharCode(Number(code));
}

/** How many alternatives there are, and about how many characters they have together. */
export function measureBraces({ items }: Pick<Braces, "items">): { count: number; size: number } {
  let count = 1;
  let size = 0;
  for (const item of items) {
    const next = measureItem(item);
    size = size * next.count + next.size * count;
    count *= next.count;
  }
  return { count, size };
}

function measureItem(item: Item): { count: number; size: number } {
  if (typeof item === "string") return { count: 1, size: item.length };
  if (item.type === "Sequence") return { count: item.count, size: item.count * `${item.format(item.first)}`.length };
  if (item.type !== "Choice") return { count: 1, size: partSize };
  const total = { count: 0, size: 0 };
  for (const items of item.options) {
    const { count, size } = measureBraces({ items });
    total.count += count;
    total.size += size;
  }
  return total;
}

/** The alternatives in order. Check `measureBraces` first. */
export function expandBraces({ items }: Pick<Braces, "items">): Alternative[] {
  let results: Alternative[] = [""];
  for (const endings of stepsOf(items)) {
    const longer: Alternative[] = [];
    for (const start of results) for (const ending of endings) longer.push(joinAlternatives(start, ending));
    results = longer;
  }
  return results;
}

/** The alternatives of each item. Neighbours that offer no choice make one step, to keep a long word cheap. */
function* stepsOf(items: readonly Item[]): Iterable<Alternative[]> {
  let fixed: Atom[] = [];
  const takeFixed = (): Alternative[] => {
    const atoms = fixed;
    fixed = [];
    return [atoms.every((atom) => typeof atom === "string") ? atoms.join("") : atoms];
  };
  for (const item of items) {
    const alternatives = alternativesOf(item);
    if (alternatives.length === 1) {
      fixed.push(...[alternatives[0]!].flat());
      continue;
    }
    if (fixed.length > 0) yield takeFixed();
    yield alternatives;
  }
  if (fixed.length > 0) yield takeFixed();
}

function joinAlternatives(start: Alternative, ending: Alternative): Alternative {
  return typeof start === "string" && typeof ending === "string" ? start + ending : [start, ending].flat();
}

function alternativesOf(item: Item): Alternative[] {
  if (typeof item === "string") return [item];
  if (item.type === "Choice") return item.options.flatMap((items) => expandBraces({ items }));
  if (item.type !== "Sequence") return [[item]];
  const values: Alternative[] = [];
  for (let value = item.first; values.length < item.count; value = add(value, item.step)) {
    const atom = item.format(value);
    values.push(typeof atom === "string" ? atom : [atom]);
  }
  return values;
}

/** Bash expands braces in the text of a word, so `$a{b,c}` means `$ab $ac`. */
export function toParts(alternative: Alternative): WordPart[] {
  const parts: WordPart[] = [];
  for (const atom of typeof alternative === "string" ? [alternative] : alternative) {
    if (typeof atom === "string") addText(parts, atom);
    else parts.push(atom);
  }
  return parts;
}

function addText(parts: WordPart[], text: string): void {
  const previous = parts.at(-1);
  let value = text;
  if (previous?.type === "Literal") {
    parts.pop();
    value = previous.value + text;
  } else if (previous?.type === "Parameter" && !previous.braced && /^[A-Za-z_]/.test(previous.name)) {
    value = text.replace(/^\w+/, "");
    parts[parts.length - 1] = { ...previous, name: previous.name + text.slice(0, text.length - value.length) };
  }
  if (value !== "") parts.push({ type: "Literal", value, ...nowhere });
}
