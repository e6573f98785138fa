// What each runtime runs: the cases, and the ways in which the engine leans on its host's clock and event loop.
import { createShell } from "@x/shell";
import { type CaseSource, runCases, summarize } from "@x/testing/portable";

const endless = "while :; do :; done";

// workerd allows neither timers nor randomness while a module loads.
const early = createShell({ files: { note: "made early\n" } });

const probes: Readonly<Record<string, () => Promise<boolean>>> = {
  "a shell made while its module loads runs": async () => (await early.run("cat note")).stdout === "made early\n",
  "runSync sleeps": async () => createShell().runSync("sleep 0.01; echo up").stdout === "up\n",
  "the deadline ends a loop": async () =>
    (await createShell({ limits: { timeoutMs: 50 } }).run(endless)).exitCode === 124,
  "a loop lets the host's timers fire": async () => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 50);
    const { exitCode } = await createShell({ limits: { timeoutMs: 10_000 } }).run(endless, {
      signal: controller.signal,
    });
    return exitCode === 130;
  },
};

/** Prints each failure and a count, and throws unless all passed. */
export async function runSuite(sources: readonly CaseSource[]): Promise<void> {
  const { passed, line } = summarize(await runCases(sources, { onFailure: console.log }));
  const faults = passed ? [] : [line];
  for (const [claim, probe] of Object.entries(probes)) {
    const outcome = await probe().catch(String);
    if (outcome !== true) faults.push(`${claim}: ${outcome}`);
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  console.log(line);
}
