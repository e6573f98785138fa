import type { Timing } from "../probes.ts";
import { median, sum, timed } from "../statistics.ts";
import type { Chore } from "../workloads/everyday.ts";
import type { Front } from "./fronts.ts";
import type { Sample } from "./samples.ts";

export interface Result extends Timing {
  readonly firstMs: number;
}

const enoughMs = 3000;

/**
 * Gives each front the chore on one sample after another, so that no call repeats the one before it. The time is the
 * median of the calls after the first, or the first's own if there was time for no other.
 */
export async function race(
  fronts: readonly Front[],
  [name, script]: readonly [string, Chore],
  samples: readonly Sample[],
): Promise<Result[]> {
  const lanes = fronts.map((front) => ({ front, times: [] as number[], stdout: "" }));
  for (const sample of samples) {
    for (const lane of lanes) {
      lane.times.push(await timed(async () => (lane.stdout += await lane.front.run(script(sample)))));
    }
    if (lanes.some(({ times }) => sum(times.slice(1)) > enoughMs || times[0]! > 2 * enoughMs)) break;
  }
  return lanes.map(({ times: [firstMs, ...later], stdout }) => ({
    name,
    firstMs: firstMs!,
    ms: later.length > 0 ? median(later) : firstMs!,
    stdout,
  }));
}
