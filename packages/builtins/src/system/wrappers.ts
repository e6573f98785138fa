import { signals } from "@x/kernel";
import {
  defineUtility,
  Failure,
  parsed,
  parseInteger,
  parseSize,
  quote,
  quoteName,
  requireOperands,
  UsageFailure,
  warn,
} from "@x/utility";
import { runInPlace } from "./launch.ts";

export const nice = defineUtility({
  name: "nice",
  summary: "run a command at a lower priority",
  usage: "[OPTION] [COMMAND [ARG]...]",
  notes: "All processes share one thread equally, so the niceness is always 0.",
  options: { adjustment: parsed("-n, --adjustment=N", "add N to the niceness", readAdjustment) },
  stopAtOperand: true,
  failureStatus: 125,
  rewrite: (args) => (/^-[-+]?\d/.test(args[0] ?? "") ? ["-n", args[0]!.slice(1), ...args.slice(1)] : args),
  *run(process, { adjustment }, argv) {
    if (argv.length === 0) {
      if (adjustment !== undefined) throw new UsageFailure("a command must be given with an adjustment");
      yield* process.stdout.write("0\n");
      return 0;
    }
    if (adjustment !== undefined && adjustment < 0) yield* warn(process, "cannot set niceness: Permission denied");
    return yield* runInPlace(process, argv, quote(argv[0]!));
  },
});

function readAdjustment(text: string): number {
  const adjustment = parseInteger(text);
  if (adjustment === undefined) throw new Failure(`invalid adjustment ${quote(text)}`);
  return adjustment;
}

export const nohup = defineUtility({
  name: "nohup",
  summary: "run a command that ignores HUP",
  usage: "COMMAND [ARG]...",
  notes: "No stream is a terminal, so none is redirected to nohup.out.",
  options: {},
  stopAtOperand: true,
  failureStatus: 125,
  run(process, _options, argv) {
    requireOperands(argv, 1);
    process.dispositions.set(signals.HUP, "ignore");
    return runInPlace(process, argv, `failed to run command ${quoteName(argv[0]!)}`);
  },
});

export const stdbuf = defineUtility({
  name: "stdbuf",
  summary: "run a command with its buffering changed",
  usage: "OPTION... COMMAND",
  notes: "MODE is L, 0 or a size. Commands always flush their output before they wait, so no mode delays it.",
  options: {
    input: parsed("-i, --input=MODE", "the buffering of standard input", readBuffering),
    output: parsed("-o, --output=MODE", "the buffering of standard output", readBuffering),
    error: parsed("-e, --error=MODE", "the buffering of standard error", readBuffering),
  },
  stopAtOperand: true,
  failureStatus: 125,
  run(process, { input }, argv, given) {
    if (input === "L") throw new UsageFailure("line buffering stdin is meaningless");
    requireOperands(argv, 1);
    if (given.length === 0) throw new UsageFailure("you must specify a buffering mode option");
    return runInPlace(process, argv);
  },
});

function readBuffering(mode: string): string {
  if (mode !== "L" && !((parseSize(mode) ?? -1) >= 0)) throw new Failure(`invalid mode ${quote(mode)}`);
  return mode;
}
