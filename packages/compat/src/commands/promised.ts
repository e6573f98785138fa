import { Killed, type Process, Refused, Stop, SystemError, type Task } from "@x/kernel";

/** Runs a task for the embedder's code, which expects to catch an `Error`. */
export async function promised<T>(process: Process, task: Task<T>): Promise<T> {
  try {
    return await process.thread(task);
  } catch (thrown) {
    if (thrown instanceof Stop || thrown instanceof Killed)
      throw new DOMException("the command has ended", "AbortError");
    if (thrown instanceof SystemError)
      throw new Error(thrown instanceof Refused ? thrown.denial.message : thrown.message);
    throw thrown;
  }
}
