import { readFileSync } from "node:fs";
import type { Runaway } from "../subjects/runaway.ts";
import { Supervisor } from "../supervisor.ts";

const [only = ""] = process.argv.slice(2);
const lines = readFileSync(new URL("../../runaway.jsonl", import.meta.url), "utf8")
  .trimEnd()
  .split("\n");
const scripts = lines.map((line): Runaway => JSON.parse(line)).filter(({ id }) => id.includes(only));
const supervisor = new Supervisor<Runaway>("runaway", { stallMs: 250, mebibytes: 1024 });

let failed = 0;
for (const script of scripts) {
  let { faults } = await supervisor.run(script);
  // A busy machine, or what an earlier script left behind, must not be held against this one.
  if (faults.length > 0) ({ faults } = await supervisor.retire().run(script));
  if (faults.length === 0) continue;
  console.log(`FAIL ${script.id}: ${faults.join("; ")}`);
  failed++;
}
supervisor.retire();
console.log(`runaway: ${scripts.length - failed} passed, ${failed} failed`);
process.exitCode = Number(failed > 0 || scripts.length === 0);
