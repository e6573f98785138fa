import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  flag,
  type Input,
  LineReader,
  lastOf,
  type OptionValues,
  openInput,
  quoteNameIfNeeded,
  warn,
} from "@x/utility";
import { type Algorithm, digestOf } from "./algorithms.ts";
import { type Entry, escapeName, parseEntry } from "./lines.ts";

export const checkOptions = {
  check: flag("-c, --check", "read digests from the files, and check them"),
  ignoreMissing: flag("--ignore-missing", "when checking, pass over files that do not exist"),
  report: lastOf({
    quiet: flag("--quiet", "when checking, do not print OK"),
    status: flag("--status", "when checking, answer only by the status"),
    warn: flag("-w, --warn", "when checking, name the malformed lines"),
  }),
  strict: flag("--strict", "when checking, fail for a malformed line"),
};

type Options = OptionValues<typeof checkOptions>;
type Verdict = "OK" | "FAILED" | "FAILED open or read" | "missing";

export function* checkList(
  process: Process,
  list: Input,
  candidates: readonly Algorithm[],
  options: Options,
): Task<number> {
  const title = quoteNameIfNeeded(list.name === "-" ? "standard input" : list.name);
  const counts = { OK: 0, FAILED: 0, "FAILED open or read": 0, missing: 0, malformed: 0 };
  const reader = new LineReader(process, list);
  let number = 0;
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    for (const line of lines) {
      number++;
      if (/^(#|\r?$)/.test(line)) continue;
      const entry = parseEntry(line.replace(/\r$/, ""), candidates);
      const wellFormed = entry && !(entry.name === "-" && list.name === "-");
      counts[wellFormed ? yield* checkEntry(process, entry, options) : "malformed"]++;
      if (wellFormed || options.report !== "warn") continue;
      const kind = candidates.length === 1 ? candidates[0]!.tag : "CRC";
      yield* warn(process, `${title}: ${number}: improperly formatted ${kind} checksum line`);
    }
  }
  const { OK: matched, FAILED: mismatched, "FAILED open or read": unread, missing, malformed } = counts;
  if (matched + mismatched + unread + missing === 0) {
    yield* warn(process, `${title}: no properly formatted checksum lines found`);
    return 1;
  }
  const warnings = [
    malformed > 0 && `WARNING: ${malformed} ${malformed === 1 ? "line is" : "lines are"} improperly formatted`,
    unread > 0 && `WARNING: ${unread} listed ${unread === 1 ? "file" : "files"} could not be read`,
    mismatched > 0 && `WARNING: ${mismatched} computed ${mismatched === 1 ? "checksum" : "checksums"} did NOT match`,
    options.ignoreMissing && matched === 0 && `${title}: no file was verified`,
  ];
  for (const warning of warnings) if (warning && options.report !== "status") yield* warn(process, warning);
  return matched > 0 && mismatched + unread === 0 && !(options.strict && malformed > 0) ? 0 : 1;
}

function* checkEntry(process: Process, entry: Entry, { ignoreMissing, report }: Options): Task<Verdict> {
  const digest = yield* attempt(digestOfFile(process, entry));
  let verdict: Verdict = digest === entry.digest ? "OK" : "FAILED";
  if (digest instanceof SystemError) {
    if (ignoreMissing && digest.code === "ENOENT") return "missing";
    yield* warn(process, `${quoteNameIfNeeded(entry.name)}: ${digest.message}`);
    verdict = "FAILED open or read";
  }
  if (report === "status" || (report === "quiet" && verdict === "OK")) return verdict;
  yield* process.stdout.write(
    `${entry.name.includes("\n") ? `\\${escapeName(entry.name)}` : entry.name}: ${verdict}\n`,
  );
  return verdict;
}

function* digestOfFile(process: Process, { name, algorithm, digest }: Entry): Task<string> {
  const input = yield* openInput(process, name);
  try {
    return yield* digestOf(process, input, algorithm, 4 * digest.length);
  } finally {
    yield* input.close();
  }
}
