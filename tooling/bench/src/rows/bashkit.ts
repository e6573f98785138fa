import type { Bench } from "../bench.ts";
import { Comparison } from "../comparison.ts";
import type { Report } from "../report.ts";

export function againstBashkit(bench: Bench): Report {
  const compare = (group: "calls" | "pipelines"): Comparison =>
    Comparison.of(bench.timings("nacre", group), bench.timings("bashkit", group));
  const [calls, pipelines] = [compare("calls"), compare("pipelines")];
  return {
    findings: [
      // bashkit prints something else for one of the calls, which therefore has no ratio.
      { ...calls.judge("Short calls, against bashkit", { mean: 1 }), met: calls.mean >= 1 },
      pipelines.judge("`$(a | b)` in a loop, against bashkit", { mean: 0.5 }),
    ],
    details: [...calls.table("nacre", "bashkit"), ...pipelines.table("nacre", "bashkit").slice(1)],
  };
}
