import { parseArgs } from "node:util";
import type { Measurement } from "../meter.ts";
import { listProbes } from "../probes.ts";
import { shapes } from "../shapes.ts";
import type { Trial } from "../subjects/large-value.ts";
import { Supervisor } from "../supervisor.ts";

const { values, positionals: groups } = parseArgs({
  allowPositionals: true,
  options: {
    shapes: { type: "string", default: [...shapes.keys()].join(",") },
    only: { type: "string", default: "" },
    scale: { type: "string", default: "1" },
    seconds: { type: "string", default: "2" },
    stall: { type: "string", default: "250" },
    verbose: { type: "boolean", default: false },
  },
});
const [scale, seconds, maxStallMs] = [Number(values.scale), Number(values.seconds), Number(values.stall)];
const chosenShapes = values.shapes.split(",");
const probes = (await listProbes()).filter(
  ({ group, script }) => (groups.length === 0 || groups.includes(group)) && new RegExp(values.only).test(script),
);
if (probes.length === 0 || !chosenShapes.every((name) => shapes.has(name)) || !(scale * seconds * maxStallMs > 0)) {
  console.error(
    "usage: pnpm sweep [GROUP…] [--shapes A,B] [--only REGEX] [--scale N] [--seconds N] [--stall MS] [--verbose]",
  );
  console.error(`shapes: ${[...shapes.keys()].join(" ")}`);
  process.exit(2);
}

/** Node itself, and twice `maxMemoryBytes`, because garbage is collected late. */
const maxMebibytes = 256 + 1024 * scale;

function describe({ stallMs, totalMs, status, stderr }: Measurement): string {
  return `${Math.round(stallMs)} of ${Math.round(totalMs)} ms, status ${status} ${JSON.stringify(stderr.slice(0, 70))}`;
}

const supervisor = new Supervisor<Trial>("large-value", { stallMs: maxStallMs, mebibytes: maxMebibytes });

async function passes(trial: Trial): Promise<boolean> {
  const { faults, measurement } = await supervisor.run(trial);
  const label = `${trial.group} [${trial.shape}] ${trial.script}`;
  if (faults.length > 0) console.log(`FAIL ${label}: ${faults.join("; ")}`);
  else if (values.verbose) console.log(`ok   ${label}: ${describe(measurement!)}`);
  return faults.length === 0;
}

let failed = 0;
for (const shape of chosenShapes) {
  for (const probe of probes) if (!(await passes({ ...probe, shape, scale, seconds }))) failed++;
}
supervisor.retire();
console.log(`sweep: ${probes.length * chosenShapes.length - failed} passed, ${failed} failed`);
process.exitCode = Number(failed > 0);
