import { attempt, call, defaultPath, findExecutable, type Process, Refused, SystemError, type Task } from "@x/kernel";
import { quote, warn } from "@x/utility";

/** Says why a command did not start, and returns 126 or 127. `subject` is how the message names it. */
export function* reportLaunchFailure(process: Process, subject: string, error: SystemError): Task<number> {
  const cause = new SystemError(error.code === "EISDIR" ? "EACCES" : error.code);
  yield* warn(process, error instanceof Refused ? error.denial.message : `${subject}: ${cause.message}`);
  return error.code === "ENOENT" ? 127 : 126;
}

/** The command takes over this process, so that signals reach it. Gives its status, or why it did not start. */
export function* become(process: Process, argv: readonly string[], env = process.env): Task<number | SystemError> {
  const file = yield* findExecutable(process, argv[0]!, env.get("PATH") ?? defaultPath);
  const program = file ? yield* attempt(process.replace(file, argv, env)) : new SystemError("ENOENT");
  return program instanceof SystemError ? program : yield* call(program(process));
}

/** `become`, with a failure reported. */
export function* runInPlace(
  process: Process,
  argv: readonly string[],
  subject = `failed to run command ${quote(argv[0]!)}`,
): Task<number> {
  const result = yield* become(process, argv);
  return result instanceof SystemError ? yield* reportLaunchFailure(process, subject, result) : result;
}
