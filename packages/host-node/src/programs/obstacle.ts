import { hasRawBytes, type Process, type Task } from "@x/kernel";

/** Why a program cannot be started as it was asked to be. The script is told, and gets the status 126. */
export class Obstacle extends Error {}

export function failureToStart(error: unknown): Obstacle {
  const { code, message } = error as NodeJS.ErrnoException;
  return new Obstacle(code === "E2BIG" ? "Argument list too long" : (code ?? message));
}

export function requireUtf8(what: string, texts: readonly string[]): void {
  if (texts.some(hasRawBytes)) throw new Obstacle(`${what} is not valid UTF-8, which Node cannot pass on`);
}

export function* reportingObstacles(process: Process, run: Task<number>): Task<number> {
  try {
    return yield* run;
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    yield* process.stderr.write(`nacre: cannot run ${process.name}: ${error.message}\n`);
    return 126;
  }
}

const maxComplaints = 5;

/** The first few of the complaints about what a program has written. */
export function briefly(complaints: readonly string[]): readonly string[] {
  const more = complaints.length - maxComplaints;
  return more > 1 ? [...complaints.slice(0, maxComplaints), `and ${more} more like these`] : complaints;
}
