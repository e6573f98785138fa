import { choice, defineUtility, flag, list, text, UsageFailure } from "@x/utility";

interface Grammar {
  /** Each name, with the colons that tell whether it needs an argument or may have one. */
  readonly short: ReadonlyMap<string, string>;
  readonly long: ReadonlyMap<string, string>;
  /** Whether a long option may start with one dash. */
  readonly alternative: boolean;
  /** `+` stops at the first operand, and `-` leaves operands where they are. */
  readonly order: string;
  readonly quote: (word: string) => string;
}

export const getopt = defineUtility({
  name: "getopt",
  summary: "put a script's options into a standard form",
  usage: ["OPTSTRING PARAMETER...", "[OPTION]... -o OPTSTRING [--] PARAMETER..."],
  version: "(nacre, compatible with util-linux) 2.38.1",
  options: {
    alternative: flag("-a, --alternative", "allow long options that start with one dash"),
    long: list("-l, --longoptions=LIST", "the long options, separated by commas"),
    name: text("-n, --name=NAME", "the name for error messages", { default: "getopt" }),
    short: text("-o, --options=OPTSTRING", "the short options"),
    quiet: flag("-q, --quiet", "report no errors"),
    silent: flag("-Q, --quiet-output", "print nothing"),
    shell: choice("-s, --shell=SHELL", "quote for this shell", ["bash", "sh"]),
    test: flag("-T, --test", "give status 4, to show that long options work"),
    unquoted: flag("-u, --unquoted", "do not quote the output"),
  },
  stopAtOperand: true,
  failureStatus: 2,
  rewrite(args, { env }) {
    const [first, ...rest] = args;
    const isOldForm = first !== undefined && (!first.startsWith("-") || env.has("GETOPT_COMPATIBLE"));
    return isOldForm ? ["-u", "-o", first.replace(/^[-+]+/, ""), "--", ...rest] : args;
  },
  *run(process, options, operands) {
    if (options.test) return 4;
    const letters = options.short ?? operands.shift();
    if (letters === undefined) throw new UsageFailure("missing optstring argument");
    const entries = (source: string, entry: RegExp): Map<string, string> =>
      new Map(Array.from(source.matchAll(entry), ([, name = "", colons = ""]) => [name, colons]));
    const order = /^[-+]/.exec(letters)?.[0] ?? (process.env.has("POSIXLY_CORRECT") ? "+" : "");
    const scan = new Scan(operands, {
      short: entries(letters.replace(/^[-+]/, ""), /([^:])(:{0,2})/g),
      long: entries(options.long.join(","), /([^,\s:]+)(:{0,2})/g),
      alternative: options.alternative,
      order,
      quote: (word) => (options.unquoted ? word : `'${word.replaceAll("'", "'\\''")}'`),
    });
    process.budget.charge(operands.length * (1 + options.long.join("").length));
    const output = scan.run();
    for (const error of options.quiet || /^[-+]?:/.test(letters) ? [] : scan.errors)
      yield* process.stderr.write(`${options.name}: ${error}\n`);
    if (!options.silent) yield* process.stdout.write(` ${output.join(" ")}\n`);
    return scan.errors.length > 0 ? 1 : 0;
  },
});

/** Unlike a utility's own parser, this goes on after an error. */
class Scan {
  readonly errors: string[] = [];
  readonly #output: string[] = [];
  readonly #pending: string[];
  readonly #grammar: Grammar;

  constructor(words: readonly string[], grammar: Grammar) {
    this.#pending = words.toReversed();
    this.#grammar = grammar;
  }

  run(): string[] {
    const { order, quote } = this.#grammar;
    const operands: string[] = [];
    for (let word = this.#pending.pop(); word !== undefined && word !== "--"; word = this.#pending.pop()) {
      if (word.startsWith("--")) this.#long("--", word.slice(2));
      else if (/^-./s.test(word)) this.#dashed(word.slice(1));
      else if (order === "-") this.#output.push(quote(word));
      else {
        operands.push(word);
        if (order === "+") break;
      }
    }
    return [...this.#output, "--", ...[...operands, ...this.#pending.reverse()].map(quote)];
  }

  #candidates(written: string): string[] {
    const name = written.split("=", 1)[0]!;
    const { long } = this.#grammar;
    return long.has(name) ? [name] : [...long.keys()].filter((candidate) => candidate.startsWith(name));
  }

  #dashed(letters: string): void {
    const { alternative, short } = this.#grammar;
    const isLong =
      alternative && (!short.has(letters[0]!) || (letters.length > 1 && this.#candidates(letters).length > 0));
    if (isLong) this.#long("-", letters);
    else this.#cluster(letters);
  }

  #cluster(letters: string): void {
    for (const [index, letter] of letters.split("").entries()) {
      const colons = this.#grammar.short.get(letter);
      if (colons === undefined) this.errors.push(`invalid option -- '${letter}'`);
      else
        this.#emit(
          `-${letter}`,
          colons,
          letters.slice(index + 1) || undefined,
          `option requires an argument -- '${letter}'`,
        );
      if (colons) return;
    }
  }

  #long(dashes: string, written: string): void {
    const candidates = this.#candidates(written);
    const [name] = candidates;
    const attached = written.includes("=") ? written.slice(written.indexOf("=") + 1) : undefined;
    const colons = this.#grammar.long.get(name ?? "");
    if (colons === undefined) this.errors.push(`unrecognized option '${dashes}${written}'`);
    else if (candidates.length > 1) {
      this.errors.push(
        `option '${dashes}${written}' is ambiguous; possibilities: ${candidates.map((one) => `'${dashes}${one}'`).join(" ")}`,
      );
    } else if (!colons && attached !== undefined)
      this.errors.push(`option '${dashes}${name}' doesn't allow an argument`);
    else this.#emit(`--${name}`, colons, attached, `option '${dashes}${name}' requires an argument`);
  }

  #emit(option: string, colons: string, attached: string | undefined, complaint: string): void {
    const argument = attached ?? (colons === ":" ? this.#pending.pop() : "");
    if (argument === undefined) this.errors.push(complaint);
    else this.#output.push(option, ...(colons ? [this.#grammar.quote(argument)] : []));
  }
}
