import { parseArgs } from "node:util";
import { askRealBash } from "@x/testing";
import { type Difference, findDifferences, findGaps, manualOf } from "../compare.ts";
import { generate } from "../generate.ts";
import { compareSession } from "../git/session.ts";
import { subjects } from "../subjects.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "50" },
    show: { type: "string", default: "3" },
  },
});
const [seed, count, show] = [Number(values.seed), Number(values.count), Number(values.show)];
const known = [...subjects.map(({ name }) => name), "git"];
const stranger = positionals.find((name) => !known.includes(name));
if (stranger !== undefined || ![seed, count, show].every(Number.isInteger)) {
  console.error(`usage: compare [--seed N] [--count N] [--show N] [${known.join("|")}]...`);
  process.exit(2);
}

/** Shows the first line on which the answers part. */
function describe({ line, real, ours }: Difference): string {
  const [realLines, ourLines] = [real.split("\n"), ours.split("\n")];
  const first = realLines.findIndex((text, index) => text !== ourLines[index]);
  const from = (lines: string[]): string =>
    JSON.stringify(
      lines
        .slice(first < 0 ? -3 : first)
        .slice(0, 3)
        .join("\n"),
    );
  return `  ${line}\n    real: ${from(realLines)}\n    ours: ${from(ourLines)}`;
}

for (const subject of subjects.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  const manual = await manualOf(subject.name);
  const differences = await findDifferences(subject, generate(subject, manual, seed, count));
  const { unknown, refused } = findGaps(manual, askRealBash(`${subject.name} --help`).stdout);
  console.log(`${subject.name}: ${count - differences.length} of ${count} agree`);
  if (unknown.length > 0) console.log(`  options that nacre lacks: ${unknown.join(" ")}`);
  if (refused.length > 0) console.log(`  options that nacre refuses: ${refused.join(" ")}`);
  for (const difference of differences.slice(0, show)) console.log(describe(difference));
  if (differences.length > 0 || unknown.length > 0) process.exitCode = 1;
}

if (positionals.length === 0 || positionals.includes("git")) {
  const differences: Difference[] = [];
  for (let offset = 0; offset < count; offset++) {
    const difference = await compareSession(seed + offset);
    if (difference) differences.push(difference);
  }
  console.log(`git: ${count - differences.length} of ${count} sessions agree`);
  for (const difference of differences.slice(0, show)) console.log(describe(difference));
  if (differences.length > 0) process.exitCode = 1;
}
