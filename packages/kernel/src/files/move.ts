import type { Process } from "../processes/process.ts";
import type { Task } from "../tasks/task.ts";
import type { FileType } from "./file-system.ts";
import { joinPath } from "./paths.ts";

/**
 * Asks the gate about a rename. Moving a file out from under a rule would free it of the rule, so that takes the right
 * to read it too; and moving a directory moves all that lies in it, so that is judged path by path where rules differ.
 */
export function* authorizeMove(process: Process, from: string, to: string, type: FileType): Task<void> {
  const { gate } = process.run;
  const pending = [{ from, to, type }];
  for (let move = pending.pop(); move; move = pending.pop()) {
    const effect = { kind: "file", operation: "rename", ...(move.type === "directory" && { subtree: true }) } as const;
    yield* process.authorize({ ...effect, access: "read", path: move.from });
    yield* process.authorize({ ...effect, access: "write", path: move.from });
    yield* process.authorize({
      ...effect,
      access: "write",
      path: move.to,
      from: move.from,
      ...(move.type === "symlink" && { symlink: true }),
    });
    if (!gate || move.type !== "directory") continue;
    if (gate.divides && !gate.divides(move.from, process) && !gate.divides(move.to, process)) continue;
    for (const { name, type } of yield* process.kernel.fileSystem.list(move.from)) {
      process.budget.charge(16);
      pending.push({ from: joinPath(move.from, name), to: joinPath(move.to, name), type });
    }
  }
}
