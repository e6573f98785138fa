import type { Engine } from "../engine/engine.ts";
import { type Job, modeNames } from "../job.ts";
import { runArgument, runInput } from "./input.ts";
import { Exit, Session } from "./session.ts";

/** Runs `sqlite3`, and gives its status. A transaction that is left open never reaches the file. */
export function runProgram(engine: Engine, job: Job): number {
  const session = new Session(engine, job);
  try {
    for (const option of job.options) if (option.key === "init") applyOption(session, option);
    for (const option of job.options) if (option.key !== "init") applyOption(session, option);
    if (job.commands.length === 0) return runInput(session) ? 0 : 1;
    for (const command of job.commands) {
      const status = runArgument(session, command);
      if (status !== 0) return status;
    }
    return 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  }
}

function applyOption(session: Session, { key, argument = "" }: Job["options"][number]): void {
  const { format } = session;
  const mode = modeNames.find((name) => name === key);
  if (mode) format.setMode(mode);
  else if (key === "header" || key === "noheader") format.headers = key === "header";
  else if (key === "separator") format.columnSeparator = argument;
  else if (key === "newline") format.rowSeparator = argument;
  else if (key === "nullvalue") format.nullText = argument;
  else if (key === "bail" || key === "echo") session[key] = true;
  else if (key === "cmd" || key === "init") {
    const status = runArgument(session, key === "cmd" ? argument : `.read ${JSON.stringify(argument)}`);
    if (status !== 0 && session.job.options.some((option) => option.key === "bail")) throw new Exit(status);
  } else if (key === "version") {
    const { capi } = session.engine.sqlite;
    session.print(`${capi.sqlite3_libversion()} ${capi.sqlite3_sourceid()}\n`);
    throw new Exit(0);
  }
}
