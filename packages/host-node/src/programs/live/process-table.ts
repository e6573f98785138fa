import { type HostProcess, signalName } from "@x/kernel";
import { descendantsOf, fieldsOf, readProc, send } from "../child/processes.ts";

/**
 * The processes of a live sandbox, by the ids that they have there. `programs` gives, for the host's id of each
 * program that a script started, the id of the shell's process that stands for it.
 */
export function processesIn(orphans: readonly number[], programs: ReadonlyMap<number, number>): HostProcess[] {
  // How many PID namespaces lie above the sandbox's, as `/proc` counts them.
  const depth = fieldsOf("self")("NSpid").split("\t").length;
  const shownIds = new Map<number, number>();
  return [...orphans, ...programs.keys()]
    .flatMap((root) => [root, ...descendantsOf(root)])
    .flatMap((hostPid) => {
      const field = fieldsOf(hostPid);
      if (/^(Z|$)/.test(field("State"))) return [];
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
