import type { Process } from "@x/kernel";
import { defineUtility, Failure, flag, requireOperands, text, UsageFailure } from "@x/utility";

/** xterm's control sequences, without the `ESC [` that starts each. */
// biome-ignore format: a table
const sequences: ReadonlyMap<string, string> = new Map(Object.entries({
  bold: "1m", dim: "2m", sitm: "3m", ritm: "23m", smul: "4m", rmul: "24m", blink: "5m", rev: "7m", smso: "7m",
  rmso: "27m", invis: "8m", op: "39;49m", el: "K", el1: "1K", ed: "J", home: "H", cuu1: "A", cuf1: "C", dl1: "M",
  il1: "L", civis: "?25l", cnorm: "?12l\x1b[?25h", smam: "?7h", rmam: "?7l", smcup: "?1049h\x1b[22;0;0t",
  rmcup: "?1049l\x1b[23;0;0t", clear: "H\x1b[2J\x1b[3J",
}));
const literals: ReadonlyMap<string, string> = new Map(
  Object.entries({ sgr0: "\x1b(B\x1b[m", sc: "\x1b7", rc: "\x1b8", bel: "\x07", cr: "\r", cub1: "\b", cud1: "\n" }),
);

const parameterized = new Map<string, (first: number, second: number) => string>([
  ["setaf", (color) => colorCode(color, 30)],
  ["setab", (color) => colorCode(color, 40)],
  ["cup", (row, column) => `${row + 1};${column + 1}H`],
  ["hpa", (column) => `${column + 1}G`],
  ["cuu", (count) => `${count}A`],
  ["cud", (count) => `${count}B`],
  ["cuf", (count) => `${count}C`],
  ["cub", (count) => `${count}D`],
]);

const options = {
  type: text("-T TYPE", "the type of terminal, instead of $TERM"),
  keepHistory: flag("-x", "do not clear the lines that have scrolled away"),
};

export const tput = defineUtility({
  name: "tput",
  summary: "print a terminal's control sequences and sizes",
  usage: "[OPTION]... CAPABILITY [PARAMETER]...",
  notes: "Every terminal but dumb is taken to be an xterm.",
  version: "(nacre, compatible with ncurses) 6.4",
  options,
  usageStatus: 2,
  *run(process, { type, keepHistory }, operands) {
    const terminal = type ?? process.env.get("TERM");
    if (!terminal) throw new Failure("No value for $TERM and no -T specified", 2);
    if (operands.length === 0) throw new UsageFailure("missing capability");
    for (let name = operands.shift(); name !== undefined; name = operands.shift()) {
      const number = numberOf(process, terminal, name);
      const output = number === undefined ? sequenceOf(name, operands, keepHistory) : `${number}\n`;
      if (terminal === "dumb" && output.startsWith("\x1b")) return name === "clear" ? 2 : 1;
      yield* process.stdout.write(output);
    }
    return 0;
  },
});

export const clear = defineUtility({
  name: "clear",
  summary: "clear the terminal's screen",
  usage: "[OPTION]...",
  version: "(nacre, compatible with ncurses) 6.4",
  options,
  *run({ env, stdout, stderr }, { type = env.get("TERM"), keepHistory }, operands) {
    requireOperands(operands, 0, 0);
    if (!type) yield* stderr.write("TERM environment variable not set.\n");
    if (!type || type === "dumb") return 1;
    yield* stdout.write(sequenceOf("clear", [], keepHistory));
    return 0;
  },
});

function colorCode(color: number, base: number): string {
  if (color >= 16) return `${base + 8};5;${color}m`;
  return `${color < 8 ? base + color : base + 52 + color}m`;
}

function numberOf({ env }: Process, terminal: string, name: string): number | undefined {
  if (name === "cols") return Number(env.get("COLUMNS")) || 80;
  if (name === "lines") return Number(env.get("LINES")) || 24;
  if (name !== "colors") return undefined;
  if (terminal === "dumb") return -1;
  return terminal.includes("256") ? 256 : 8;
}

/** Takes its parameters off `words`. */
function sequenceOf(name: string, words: string[], keepHistory: boolean): string {
  const build = parameterized.get(name);
  const [first = 0, second = 0] = words.splice(0, build?.length ?? 0).map((word) => Number.parseInt(word, 10) || 0);
  const sequence = build?.(first, second) ?? sequences.get(name);
  if (sequence) return `\x1b[${keepHistory ? sequence.replace("\x1b[3J", "") : sequence}`;
  const literal = literals.get(name);
  if (!literal) throw new Failure(`unknown terminfo capability '${name}'`, 4);
  return literal;
}
