import { attempt, type Process, SystemError, signalName, signals, type Task } from "@x/kernel";
import { defineUtility, flag, parseDuration, parsed, quote, UsageFailure, warn } from "@x/utility";
import { reportLaunchFailure } from "./launch.ts";
import { signalReader } from "./signal-reader.ts";

const readSignal = signalReader((word) => new UsageFailure(`${quote(word)}: invalid signal`));
const forwardedSignals = [signals.HUP, signals.INT, signals.QUIT, signals.TERM];

export const timeout = defineUtility({
  name: "timeout",
  summary: "run a command, and signal it if it takes too long",
  usage: "[OPTION] DURATION COMMAND [ARG]...",
  notes: "DURATION may end in s, m, h or d, and 0 means no limit. The status is 124 if the time ran out.",
  options: {
    preserveStatus: flag("--preserve-status", "give the command's status even if the time ran out"),
    foreground: flag("--foreground", "signal only the command, not its children"),
    killAfter: parsed("-k, --kill-after=DURATION", "also send KILL this long after the first signal", readDuration),
    signal: parsed("-s, --signal=SIGNAL", "send this signal instead of TERM", readSignal),
    verbose: flag("-v, --verbose", "report each signal that is sent"),
  },
  stopAtOperand: true,
  failureStatus: 125,
  *run(process, { preserveStatus, foreground, killAfter, signal = signals.TERM, verbose }, [limit, ...argv]) {
    const [name] = argv;
    if (limit === undefined || name === undefined) throw new UsageFailure("");
    const duration = readDuration(limit);
    const child = yield* attempt(process.spawn(argv));
    if (child instanceof SystemError)
      return yield* reportLaunchFailure(process, `failed to run command ${quote(name)}`, child);

    const send = (number: number): void => (foreground ? child.signal(number) : child.signalTree(number));
    for (const number of forwardedSignals) process.dispositions.set(number, () => send(number));
    let timedOut = false;
    for (const [delay, number] of [
      [duration, signal],
      [killAfter, signals.KILL],
    ] as const) {
      if (yield* endsWithin(process, child, delay)) break;
      timedOut = true;
      if (verbose) yield* warn(process, `sending signal ${signalName(number) ?? number} to command ${quote(name)}`);
      send(number);
    }
    const status = yield* process.wait(child);
    return timedOut && !preserveStatus && child.endedBy !== signals.KILL ? 124 : status;
  },
});

/** With no delay, it waits for as long as that takes. */
function* endsWithin(process: Process, child: Process, delay: number | undefined): Task<boolean> {
  const waiting = process.wait(child);
  return (yield* delay && Number.isFinite(delay) ? process.within(delay, waiting) : waiting) !== undefined;
}

function readDuration(text: string): number {
  const duration = parseDuration(text);
  if (duration === undefined) throw new UsageFailure(`invalid time interval ${quote(text)}`);
  return duration;
}
