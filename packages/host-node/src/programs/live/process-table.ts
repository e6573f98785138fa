import { type HostProcess, signalName } from "@x/kernel";
import { readProc, send } from "../child/process-tree.ts";
import { descendantsOf } from "./resident.ts";

/**
 * The processes of a live sandbox, by the ids that they have there. `programs` gives, for the host's id of each
 * program that a script started, the id of the shell's process that stands for it.
 */
export function processesIn(orphans: readonly number[], programs: ReadonlyMap<number, number>): HostProcess[] {
  const depth = namespaceDepth();
  const shownIds = new Map<number, number>();
  return [...orphans, ...programs.keys()]
    .flatMap((root) => [root, ...descendantsOf(root)])
    .flatMap((hostPid) => {
      const status = readProc(`${hostPid}/status`);
      const field = (name: string): string => new RegExp(`^${name}:\\t(.*)`, "m").exec(status)?.[1] ?? "";
      if (status === "" || field("State").startsWith("Z")) return [];
      const pid = Number(field("NSpid").split("\t")[depth]);
      const standIn = programs.get(hostPid);
      shownIds.set(hostPid, standIn ?? pid);
      return {
        pid,
        parentPid: shownIds.get(Number(field("PPid"))) ?? 1,
        name: field("Name"),
        argv: readProc(`${hostPid}/cmdline`).replace(/\0+$/, "").split("\0"),
        standIn,
        signal: (signal: number) => signal === 0 || send(hostPid, `SIG${signalName(signal)}`),
      };
    });
}

/** How many PID namespaces lie above the sandbox's, as `/proc` counts them. */
function namespaceDepth(): number {
  return /^NSpid:\t(.*)/m.exec(readProc("self/status"))![1]!.split("\t").length;
}
