import { attempt, type Process, SystemError } from "@x/kernel";
import { defineUtility, flag, text, UsageFailure, unsupported } from "@x/utility";
import { reportLaunchFailure } from "./launch.ts";

const escapes: Readonly<Record<string, string>> = { "\\n": "\n", "\\t": "\t", "\\\\": "\\", "%%": "%" };

export const time = defineUtility({
  name: "time",
  summary: "run a command and report how long it took",
  usage: "[OPTION]... COMMAND [ARG]...",
  notes:
    "FORMAT has %e and %E for elapsed time, %x for the status and %C for the command.\nNothing else is measured: %U and %S are 0.00, and other directives are ?.",
  version: "(nacre, compatible with GNU time) 1.9",
  options: {
    format: text("-f, --format=FORMAT", "report in this format instead of $TIME"),
    portable: flag("-p, --portability", "report real, user and sys, as POSIX does"),
    output: text("-o, --output=FILE", "report to FILE instead of stderr"),
    append: flag("-a, --append", "add to FILE"),
    quiet: flag("-q, --quiet", "do not report a failure"),
    verbose: unsupported("-v, --verbose", "only elapsed time is measured"),
  },
  stopAtOperand: true,
  failureStatus: 125,
  *run(process, { format, portable, output, append, quiet }, argv) {
    if (argv.length === 0) throw new UsageFailure("missing program to run");
    const report =
      output === undefined ? process.stderr : yield* process.files.open(output, append ? "append" : "write");
    const started = process.now();
    const child = yield* attempt(process.spawn(argv));
    if (child instanceof SystemError) return yield* reportLaunchFailure(process, `cannot run ${argv[0]}`, child);
    const status = yield* process.wait(child);
    const ending = child.endedBy ? `terminated by signal ${child.endedBy}` : `exited with non-zero status ${status}`;
    if (status !== 0 && !quiet && !portable) yield* report.write(`Command ${ending}\n`);
    const layout =
      format ?? (portable ? "real %e\nuser %U\nsys %S" : (process.env.get("TIME") ?? "%Uuser %Ssystem %Eelapsed"));
    yield* report.write(
      `${fill(process, layout, { ...durations(process.now() - started), "%x": `${status}`, "%C": argv.join(" ") })}\n`,
    );
    return status;
  },
});

function durations(milliseconds: number): Record<string, string> {
  const seconds = Math.floor(milliseconds / 10) / 100;
  const clock = `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
  return { "%e": seconds.toFixed(2), "%E": clock, "%U": "0.00", "%S": "0.00" };
}

function fill({ budget }: Process, layout: string, values: Readonly<Record<string, string>>): string {
  let size = 0;
  return layout.replace(/[%\\]./g, (directive) => {
    const value = values[directive] ?? escapes[directive] ?? "?";
    size += value.length;
    budget.require("maxStringSize", size);
    return value;
  });
}
