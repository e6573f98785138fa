import { createShell } from "@x/shell";
import type { Bench } from "../bench.ts";
import { figure, type Report } from "../report.ts";
import { timeInTurns } from "../statistics.ts";
import { peerless, utilityFiles } from "../workloads/utilities.ts";

/** No request leaves the process: the shell's `fetch` answers with the log. */
function shellWith(files: Record<string, string>): ReturnType<typeof createShell> {
  const fetch = async (): Promise<Response> => new Response(files["access.log"]);
  return createShell({ files, network: { allow: ["http://localhost/"], fetch } });
}

/** Times the utilities that a plain system lacks, or that would need a server there. */
export async function alone({ settings: { only, scale } }: Bench): Promise<Report> {
  const shells = [shellWith(utilityFiles("small", scale)), shellWith(utilityFiles("large", scale))];
  const lines: string[][] = [];
  const failed = new Set<string>();
  for (const [name, script] of Object.entries(peerless)) {
    if (only.length > 0 && !only.includes(name)) continue;
    const rounds = shells.map((shell) => async () => {
      const { stdout, stderr } = await shell.run(script);
      if (stdout === "" || stderr !== "") failed.add(name);
    });
    lines.push([name, ...(await timeInTurns(3, rounds)).map(figure)]);
  }
  const result = failed.size > 0 ? `${[...failed].join(", ")} failed` : `${lines.length} timed`;
  return {
    findings: [{ subject: "Utilities with no peer", result, goal: "each runs", met: failed.size === 0 }],
    details: [["Workload", "Small, ms", "Large, ms"], ...lines],
  };
}
