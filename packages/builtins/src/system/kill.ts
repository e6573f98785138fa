import { SystemError, signalName, signals } from "@x/kernel";
import { defineUtility, Failure, flag, parsed, UsageFailure, warn } from "@x/utility";
import { signalReader } from "./signal-reader.ts";

const readSignal = signalReader((word) => new Failure(`unknown signal name ${word}`));

export const kill = defineUtility({
  name: "kill",
  summary: "send a signal to processes of the session",
  usage: ["[-SIGNAL | -s SIGNAL] PID...", "-l [SIGNAL]..."],
  version: "(nacre, compatible with procps-ng) 4.0.2",
  options: {
    signal: parsed("-s, --signal=SIGNAL", "send this signal instead of TERM", readSignal),
    list: flag("-l, -L, --list, --table", "list the signals, or convert between names and numbers"),
  },
  // Only the first word with a dash may be a signal. A later negative number is a group.
  rewrite(args) {
    const first = args.findIndex((word) => word.startsWith("-"));
    return args.flatMap((word, index) =>
      index === first && /^-(\d|[A-Z]{2}|[a-z]{3})/.test(word) ? ["-s", word.slice(1)] : word,
    );
  },
  isOperand: (word) => /^-\d+$/.test(word),
  *run(process, { signal = signals.TERM, list }, operands) {
    if (list) {
      const answers = operands.map((word) =>
        /^\d+$/.test(word) ? signalName(readSignal(`${Number(word) % 128}`)) : readSignal(word),
      );
      yield* process.stdout.write(
        `${operands.length > 0 ? answers.map((answer) => answer ?? 0).join("\n") : Object.keys(signals).join(" ")}\n`,
      );
      return 0;
    }
    if (operands.length === 0) throw new UsageFailure("missing process id");
    let status = 0;
    for (const pid of operands) {
      if (!/^-?\d+$/.test(pid)) throw new Failure(`failed to parse argument: '${pid}'`);
      const id = Math.abs(Number(pid));
      const leader = pid.startsWith("-") ? process.processes().findLast((other) => other.pid === id) : undefined;
      try {
        if (leader) leader.signalTree(signal);
        else process.kill(id, signal);
      } catch (error) {
        if (!(error instanceof SystemError)) throw error;
        yield* warn(process, `(${pid}): ${error.message}`);
        status = 1;
      }
    }
    return status;
  },
});
