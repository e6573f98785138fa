import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { findCaseFiles, readCaseFile } from "../case-files.ts";
import { type Answer, type Case, type CaseFile, printCases, scriptOf } from "../format.ts";
import { describeMismatch } from "../mismatch.ts";
import { runProgram } from "../program.ts";
import { askRealBash } from "../real-bash.ts";

function ask(path: string, file: CaseFile, testCase: Case): Answer {
  try {
    return askRealBash(scriptOf(file, testCase));
  } catch (cause) {
    throw new Error(`${path}:${testCase.line} ${testCase.name}: ${(cause as Error).message}`, { cause });
  }
}

function record(path: string): boolean {
  const file = readCaseFile(path);
  const cases = file.cases.map((one) => (one.own ? one : { ...one, answer: ask(path, file, one) }));
  writeFileSync(path, printCases({ ...file, cases }));
  console.log(`${path}: ${cases.filter((one) => !one.own).length} recorded`);
  return true;
}

function check(path: string): boolean {
  const file = readCaseFile(path);
  const mismatches = file.cases
    .filter((one) => !one.own)
    .flatMap((one) => describeMismatch(path, one, ask(path, file, one)) ?? []);
  for (const mismatch of mismatches) console.log(mismatch);
  return mismatches.length === 0;
}

await runProgram(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
  if (positionals.length === 0) throw new Error("usage: pnpm record [--check] FILE_OR_DIRECTORY...");
  const outcomes = findCaseFiles(positionals).map(values.check ? check : record);
  return !outcomes.includes(false);
});
