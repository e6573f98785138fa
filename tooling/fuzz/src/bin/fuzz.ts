import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Finding, fuzz } from "../supervisor.ts";
import { bytesOf, inputOf } from "../target.ts";
import { targets } from "../targets/index.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "150" },
    seed: { type: "string", default: "1" },
    replay: { type: "string" },
  },
});
const names = positionals.length > 0 ? positionals : [...targets.keys()];
const [seconds, seed] = [Number(values.seconds), Number(values.seed)];
const lacksTarget = values.replay !== undefined && names.length > 1;
if (!names.every((name) => targets.has(name)) || !(seconds > 0) || !Number.isInteger(seed) || lacksTarget) {
  console.error("usage: pnpm fuzz [TARGET…] [--seconds N] [--seed N]\n       pnpm fuzz TARGET --replay FILE");
  console.error(`targets: ${[...targets.keys()].join(" ")}`);
  process.exit(2);
}

let directory: string | undefined;
let findings = 0;

function save(name: string, { kind, input }: Finding): void {
  directory ??= mkdtempSync(join(tmpdir(), "nacre-fuzz-"));
  const file = join(directory, `${name}-${++findings}`);
  writeFileSync(file, bytesOf(input));
  console.log(`${file}: ${kind}\n  ${JSON.stringify(bytesOf(input).toString()).slice(0, 200)}`);
  process.exitCode = 1;
}

if (values.replay !== undefined) {
  const target = await targets.get(names[0]!)!();
  await target.run(inputOf(readFileSync(values.replay)));
} else {
  const stop = new AbortController();
  for (const event of ["SIGINT", "SIGTERM"]) process.on(event, () => stop.abort());
  for (const name of names) {
    if (stop.signal.aborted) break;
    const done = await fuzz({ name, seed, seconds, signal: stop.signal, onFinding: (found) => save(name, found) });
    console.log(
      `${name}: ${done.executions} executions in ${done.seconds.toFixed(0)} s; ${done.kept} reached new code`,
    );
  }
}
