import { decode, encode } from "@x/kernel";

/** What a script gave. Bytes that are not UTF-8 are carried as the kernel's `decode` carries them. */
export interface Answer {
  readonly stdout: string;
  readonly stderr: string;
  readonly status: number;
}

export interface Case {
  readonly name: string;
  /** The line of its heading. */
  readonly line: number;
  readonly script: string;
  /** Set when the answer is nacre's own, which real bash is not asked for. */
  readonly own: boolean;
  /** `undefined` until it is recorded. */
  readonly answer: Answer | undefined;
}

export interface CaseFile {
  /** A script that is put before each case's own. */
  readonly preamble: string;
  readonly cases: readonly Case[];
}

const heading = "### ";
const ownMark = " [nacre]";
const outputMarker = /^--- (stdout|stderr)( \(escaped\))?( \(no final newline\))?$/;
const statusMarker = /^--- status (\d+)$/;
const unprintable = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\udc80-\udcff]/gu;

/** Throws a `SyntaxError` that names the line. */
export function parseCases(text: string): CaseFile {
  const lines = text.split("\n");
  const starts = [...lines.keys()].filter((index) => lines[index]!.startsWith(heading));
  return {
    preamble: joinScript(lines.slice(0, starts[0])),
    cases: starts.map((start, index) => parseCase(lines.slice(start, starts[index + 1]), start + 1)),
  };
}

export function printCases({ preamble, cases }: CaseFile): string {
  return [preamble, ...cases.map(printCase)].filter(Boolean).join("\n");
}

/** The whole text that a case runs. */
export function scriptOf(file: CaseFile, testCase: Case): string {
  return file.preamble + testCase.script;
}

/** Two answers are the same exactly when they print the same. */
export function printAnswer({ stdout, stderr, status }: Answer): string {
  return `${printOutput("stdout", stdout)}${printOutput("stderr", stderr)}--- status ${status}\n`;
}

function isMarker(line: string): boolean {
  return outputMarker.test(line) || statusMarker.test(line);
}

function joinScript(lines: readonly string[]): string {
  const end = lines.findLastIndex((line) => line !== "") + 1;
  return end === 0 ? "" : `${lines.slice(0, end).join("\n")}\n`;
}

function parseCase([first, ...lines]: readonly string[], line: number): Case {
  const title = first!.slice(heading.length).trim();
  const own = title.endsWith(ownMark);
  const name = own ? title.slice(0, -ownMark.length) : title;
  const start = lines.findIndex(isMarker);
  if (start < 0) return { name, line, own, script: joinScript(lines), answer: undefined };
  const answer = parseAnswer(lines.slice(start), line + 1 + start);
  return { name, line, own, script: joinScript(lines.slice(0, start)), answer };
}

function parseAnswer(lines: readonly string[], firstLine: number): Answer {
  const end = lines.findIndex((line) => statusMarker.test(line));
  if (end < 0) throw new SyntaxError(`line ${firstLine}: an answer must end with "--- status N"`);
  const stray = lines.findIndex((line, index) => index > end && line !== "");
  if (stray >= 0) throw new SyntaxError(`line ${firstLine + stray}: expected "### name" after the status`);

  const answer = { stdout: "", stderr: "", status: Number(statusMarker.exec(lines[end]!)![1]) };
  for (let start = 0; start < end; ) {
    const [, name, escaped, unfinished] = outputMarker.exec(lines[start]!)!;
    const next = lines.findIndex((line, index) => index > start && isMarker(line));
    const text = lines.slice(start + 1, next).join("\n") + (unfinished || next === start + 1 ? "" : "\n");
    answer[name as "stdout" | "stderr"] = escaped ? unescapeBytes(text) : text;
    start = next;
  }
  return answer;
}

function printCase({ name, own, script, answer }: Case): string {
  return `${heading}${name}${own ? ownMark : ""}\n${script}${answer ? printAnswer(answer) : ""}`;
}

function printOutput(name: string, text: string): string {
  if (text === "") return "";
  const finished = text.endsWith("\n");
  const lines = (finished ? text.slice(0, -1) : text).split("\n");
  const escaped = text.search(unprintable) >= 0 || lines.some(readsAsStructure);
  const notes = `${escaped ? " (escaped)" : ""}${finished ? "" : " (no final newline)"}`;
  return `--- ${name}${notes}\n${(escaped ? lines.map(escapeLine) : lines).join("\n")}\n`;
}

function readsAsStructure(line: string): boolean {
  return line.startsWith(heading) || isMarker(line);
}

function escapeLine(line: string): string {
  const escaped = line.replaceAll("\\", "\\\\").replace(unprintable, escapeBytes);
  return readsAsStructure(escaped) ? escapeBytes(escaped[0]!) + escaped.slice(1) : escaped;
}

function escapeBytes(character: string): string {
  return Array.from(encode(character), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
}

function unescapeBytes(text: string): string {
  return text.replace(/\\\\|(?:\\x[0-9a-f]{2})+/g, (match) => {
    if (match === "\\\\") return "\\";
    return decode(Uint8Array.from(match.split("\\x").slice(1), (digits) => Number.parseInt(digits, 16)));
  });
}
