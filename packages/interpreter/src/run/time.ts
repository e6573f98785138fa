import { type Task, toTask } from "@x/kernel";
import { formatTime, timeZone } from "@x/utility";
import type { Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";

const defaultFormat = "\nreal\t%3lR\nuser\t%3lU\nsys\t%3lS";
const posixFormat = "real %2R\nuser %2U\nsys %2S";

/** `time`. Processor time is not measured, and shows as zero. */
export function* runTimed(shell: ShellState, step: Step, style: "default" | "posix"): Task<number> {
  const start = shell.process.now();
  const result = yield* toTask(step(shell));
  const seconds = (shell.process.now() - start) / 1000;
  const format = style === "posix" ? posixFormat : (shell.variables.text("TIMEFORMAT") ?? defaultFormat);
  shell.budget.require("maxArgumentSize", format.length);
  const invalid = /^(?:[^%]|%[%P]|%\d?l?[RUS])*%\d?l?([^%PRUS\dl])/.exec(format);
  if (invalid) {
    shell.warn(`TIMEFORMAT: \`${invalid[1]}': invalid format character`);
    return result;
  }
  const report = format.replace(/%(?:(%)|P|(\d)?(l)?([RUS]))/g, (_, percent, digits = "3", long, clock) => {
    if (percent || !clock) return percent ?? "0.00";
    return formatSeconds(clock === "R" ? seconds : 0, Math.min(Number(digits), 3), long !== undefined);
  });
  if (format !== "") shell.writeAside(2, `${report}\n`);
  return result;
}

function formatSeconds(seconds: number, digits: number, withMinutes: boolean): string {
  const truncated = Math.floor(seconds * 10 ** digits) / 10 ** digits;
  return withMinutes ? `${Math.floor(truncated / 60)}m${(truncated % 60).toFixed(digits)}s` : truncated.toFixed(digits);
}

/** The present, by a `strftime` format. */
export function formatNow(shell: ShellState, format: string): string {
  return formatTime(format, shell.process.now(), timeZone(shell.variables.environment().get("TZ")));
}
