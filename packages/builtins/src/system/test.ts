import { type Process, type Task, toTask } from "@x/kernel";
import { defineUtility, evaluateTest, Failure, quote } from "@x/utility";

const summary = "check files and compare values";
const notes = `The status is 0 if EXPRESSION is true, 1 if it is false and 2 if it is malformed.
  ( E )   ! E   E -a E   E -o E
  STRING   -n STRING   -z STRING   STRING = STRING   STRING != STRING
  INTEGER -eq INTEGER, and -ne -lt -le -gt -ge; -l STRING is an integer, the string's length
  FILE -nt FILE, and -ot -ef
  -e FILE, and -b -c -d -f -g -G -h -k -L -N -O -p -r -s -S -u -w -x;   -t DESCRIPTOR`;

export const test = defineUtility({
  name: "test",
  summary,
  usage: "EXPRESSION",
  options: {},
  notes,
  // To `test`, even `--help` is only a string.
  rewrite: (args) => ["--", ...args],
  run: (process, _options, args) => evaluate(process, args, false),
});

export const bracket = defineUtility({
  name: "[",
  summary,
  usage: "EXPRESSION ]",
  options: {},
  notes,
  rawArguments: true,
  *run(process, _options, args) {
    if (args.at(-1) !== "]") throw new Failure(`missing ${quote("]")}`, 2);
    return yield* evaluate(process, args.slice(0, -1), true);
  },
});

function* evaluate(process: Process, args: readonly string[], bracketed: boolean): Task<number> {
  return (yield* toTask(evaluateTest(args, { process, dialect: "gnu", bracketed }))) ? 0 : 1;
}
