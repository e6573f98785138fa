import { byteLength, type Process, type Reader, type Task, turn } from "@x/kernel";
import { readText } from "@x/utility";
import { LineBlock } from "../grep/line-block.ts";
import type { SearchSettings } from "../grep/searcher.ts";
import { type Found, findAll } from "./matcher.ts";
import type { Report } from "./report.ts";

/** Whole lines, from `start` to before the terminator at `end`. */
interface Passage {
  readonly start: number;
  end: number;
  readonly found: Found[];
}

/** Matches on the same or on neighbouring lines make one passage. */
function passagesOf(block: LineBlock, found: readonly Found[], terminator: string): Passage[] {
  const { text } = block;
  const passages: Passage[] = [];
  for (const { start, end, match } of found) {
    if (start === text.length && (start === 0 || text.endsWith(terminator))) break;
    let passage = passages.at(-1);
    const isInside = passage !== undefined && start <= passage.end;
    const lineStart = isInside || start === 0 ? 0 : text.lastIndexOf(terminator, start - 1) + 1;
    if (!passage || lineStart > passage.end + 1) {
      passage = { start: lineStart, end: -1, found: [] };
      passages.push(passage);
    }
    const last = Math.max(start, end - 1);
    if (last > passage.end) passage.end = block.endOfLine(last);
    passage.found.push({ start: start - passage.start, end: end - passage.start, match });
  }
  return passages;
}

function linesBetween(block: LineBlock, passages: readonly Passage[]): Passage[] {
  const lines: Passage[] = [];
  let start = 0;
  for (const passage of [...passages, undefined]) {
    for (; start < (passage?.start ?? block.text.length); start = lines.at(-1)!.end + 1) {
      lines.push({ start, end: block.endOfLine(start), found: [] });
    }
    start = (passage?.end ?? 0) + 1;
  }
  return lines;
}

/** Searches a whole file at once, so that a match may span lines. Returns how many matches were selected. */
export function* searchMultiline(
  process: Process,
  input: Reader,
  settings: SearchSettings,
  report: () => Report | undefined,
): Task<number> {
  const { regex, terminator, invert, maxCount } = settings;
  const { before, after } = settings.passthru ? { before: Infinity, after: Infinity } : settings;
  const text = yield* readText(process, input);
  const block = new LineBlock(text, terminator, byteLength(text), 1, 0);
  const matching = passagesOf(block, yield* findAll(regex, text, process.budget), terminator);
  const passages = (invert ? linesBetween(block, matching) : matching).slice(0, maxCount);
  const count = passages.reduce((total, { found }) => total + (found.length || 1), 0);
  const sink = report();
  if (!sink) return count;

  let shown = 0;
  const show = (start: number, end: number, found?: Found[]): Task<void> => {
    shown = end + 1;
    const line = { text: text.slice(start, end), number: block.lineNumberAt(start), offset: block.offsetAt(start) };
    return sink.line(line, found !== undefined, found);
  };
  if (settings.passthru && passages.length === 0 && maxCount > 0 && text !== "") {
    yield* sink.startGroup();
    while (shown < text.length) yield* show(shown, block.endOfLine(shown));
  }
  for (const [index, passage] of passages.entries()) {
    if (process.budget.tick()) yield turn;
    let first = passage.start;
    for (let lines = 0; lines < before && first > shown; lines++) first = block.previousLine(first);
    if (index === 0 || first > shown) yield* sink.startGroup();
    for (shown = first; shown < passage.start; ) yield* show(shown, block.endOfLine(shown));
    yield* show(passage.start, passage.end, passage.found);
    if (settings.passthru && index + 1 === maxCount) break;
    const next = passages[index + 1]?.start ?? text.length;
    for (let lines = 0; lines < after && shown < next; lines++) yield* show(shown, block.endOfLine(shown));
  }
  return count;
}
