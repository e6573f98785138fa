import { type Budget, isLong, patiently, type Task, TextBuilder, toTask, turn, widthAt } from "@x/kernel";
import { compileRegex, escapeRegex, type Match, PatternError, type Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import type { RgOptions } from "./options.ts";
import { RustPattern } from "./rust-syntax.ts";

/** A match, placed within the text that is being printed. */
export interface Found {
  readonly start: number;
  readonly end: number;
  readonly match: Match;
}

export interface Matcher {
  readonly regex: Regex;
  /** Even with `-U`, rg searches line by line unless the pattern has an anchor or may match a newline. */
  readonly spansLines: boolean;
}

const newlineRefusal = `the literal '"\\n"' is not allowed in a regex

Consider enabling multiline mode with the --multiline flag (or -U for short).
When multiline mode is enabled, new line characters can be matched.`;

const escapeOrClass = /\\[pP](?:\{[^}]*\}|.)|\\.|\(\?(?:P?<\w+>|[a-zA-Z-]+)|\[\^?\]?(?:\\.|[^\]\\])*\]|\$/gs;

/** A newline, or a class of nothing else. */
const onlyNewline = /^(?:\\n|\[(?:\\n(?:-\\n)?)+\])$/;

function isPcre({ pcre, hybrid, engine = "default" }: RgOptions): boolean {
  return pcre || hybrid || engine !== "default";
}

/** Unless it is Perl's already, what the pattern is made of is added to `atoms`. */
function toPerl(pattern: string, options: RgOptions, atoms: Set<string>): string {
  if (isLong(pattern)) {
    if (/[\\^$.*+?()[\]{}|\n]/.test(pattern)) throw new Failure("regex parse error: the pattern is too big");
    return pattern;
  }
  if (options.fixed) {
    if (pattern.includes("\n")) atoms.add("\\n");
    return escapeRegex(pattern);
  }
  const perl = isPcre(options) ? pattern : new RustPattern(pattern, atoms).translate();
  return options.crlf ? perl.replace(escapeOrClass, (piece) => (piece === "$" ? "(?=\\r?$)" : piece)) : perl;
}

function hasCapital(pattern: string): boolean {
  return /\p{Lu}/u.test(pattern.replace(/\\[pPx]\{[^}]*\}|\\[pP]?.|\(\?(?:P?<\w+>|[a-zA-Z-]+)/gs, ""));
}

export function compileMatcher(patterns: readonly string[], options: RgOptions, budget: Budget): Matcher {
  const { letterCase, whole, multiline = false, dotAll, ascii, crlf, nullData } = options;
  const atoms = new Set<string>();
  const sources = patterns.map((pattern) => toPerl(pattern, options, atoms));
  if (!multiline && !nullData && !isPcre(options) && [...atoms].some((atom) => onlyNewline.test(atom)))
    throw new Failure(newlineRefusal);
  try {
    const regex = compileRegex(whole === "line" && crlf ? sources.map((source) => `(?:${source})\\r?`) : sources, {
      dialect: "perl",
      ignoreCase: letterCase === "ignore" || (letterCase === "smart" && !sources.some(hasCapital)),
      multiline: multiline || options.nullData,
      dotAll: multiline && dotAll,
      asciiClasses: ascii,
      wholeWord: whole === "word",
      wholeLine: whole === "line",
    });
    if (!multiline || nullData || whole === "line" || isPcre(options)) return { regex, spansLines: multiline };
    const anyAtom = compileRegex([...atoms], { dialect: "perl", multiline, dotAll });
    return { regex, spansLines: anyAtom.test("\n", budget) };
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    throw new Failure(`regex parse error:\n    ${patterns.join("|")}\nerror: ${error.message}`);
  }
}

/** Every match, except an empty one that touches the one before it. */
export function* findAll(regex: Regex, text: string, budget: Budget): Task<Found[]> {
  const found: Found[] = [];
  for (let position = 0; position <= text.length; ) {
    if (budget.tick(2)) yield turn;
    position = isLong(text)
      ? yield* toTask(patiently(budget, () => findNext(regex, text, position, found, budget)))
      : findNext(regex, text, position, found, budget);
  }
  return found;
}

/** `findAll`, for a text so short that it need not give way. */
export function findAllAtOnce(regex: Regex, text: string, budget: Budget): Found[] {
  const found: Found[] = [];
  for (let position = 0; position <= text.length; ) position = findNext(regex, text, position, found, budget);
  return found;
}

/** Adds the next match, and tells where to go on. */
function findNext(regex: Regex, text: string, from: number, found: Found[], budget: Budget): number {
  const match = regex.exec(text, from, budget);
  if (!match) return Number.POSITIVE_INFINITY;
  const { start, end } = match;
  budget.require("maxArrayElements", found.length);
  if (end > start || start !== found.at(-1)?.end) found.push({ start, end, match });
  return end > start ? end : end + widthAt(text, end);
}

/** The text with each match replaced, and where the replacements now are. */
export function* replaceAll(
  text: string,
  found: readonly Found[],
  template: string,
  regex: Regex,
  budget: Budget,
): Task<{ text: string; found: Found[] }> {
  const result = new TextBuilder(budget);
  const placed: Found[] = [];
  let copied = 0;
  for (const { start, end, match } of found) {
    result.append(text.slice(copied, start));
    const begin = result.length;
    let size = begin + template.length;
    const replacement = template.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return "$";
      const index = regex.groupNames.get(name) ?? (/^\d+$/.test(name) ? Number(name) : Infinity);
      const group = index <= regex.groupCount ? (match.group(index) ?? "") : "";
      size += group.length;
      budget.require("maxStringSize", size);
      return group;
    });
    result.append(replacement);
    placed.push({ start: begin, end: result.length, match });
    copied = end;
    if (budget.tick(2)) yield turn;
  }
  return { text: result.text + text.slice(copied), found: placed };
}
