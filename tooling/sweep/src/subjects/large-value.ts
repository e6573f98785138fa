import { createShell, defaultLimits, type Limits, type Shell } from "@x/shell";
import { measure, serveTrials } from "../meter.ts";
import type { Probe } from "../probes.ts";
import { fill } from "../shapes.ts";

export interface Trial extends Probe {
  readonly shape: string;
  /** The share of the default limits that the trial runs under. The value shrinks with them. */
  readonly scale: number;
  /** The processor time after which the script is interrupted. */
  readonly seconds: number;
}

const scaledLimits = [
  "maxStringSize",
  "maxArgumentSize",
  "maxHereDocumentSize",
  "maxArrayElements",
  "maxMemoryBytes",
  "maxScriptSize",
  "maxTokens",
] as const;

async function prepare({ shape, scale, setup, script }: Trial): Promise<Shell> {
  const limits: Partial<Limits> = Object.fromEntries(
    scaledLimits.map((name) => [name, Math.floor(defaultLimits[name] * scale)]),
  );
  const nearly = (limit: number): Buffer => fill(shape, Math.floor((limit * scale * 15) / 16));
  const files = { "/work/f": nearly(defaultLimits.maxStringSize), "/work/g": nearly(defaultLimits.maxArgumentSize) };
  const shell = createShell({ files, cwd: "/work", limits });
  if (/\bx\b/.test(setup + script)) await shell.run("x=$(<f)");
  await shell.run(`a=$(<g); ${setup}`);
  return shell;
}

serveTrials(async (trial: Trial) => {
  const shell = await prepare(trial);
  const allowedMs = 1000 * trial.seconds;
  return measure((usedMs) =>
    shell.run(`{ ${trial.script}\n} >/dev/null`, {
      interrupt: ({ elapsedMs }) => elapsedMs > allowedMs && (usedMs() > allowedMs || usedMs() < elapsedMs / 10),
    }),
  );
});
