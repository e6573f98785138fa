import { CommandError } from "../session.ts";

const escapes: Readonly<Record<string, string>> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** The words of a dot command. Backslashes are C's, except between single quotes. */
export function splitWords(line: string): string[] {
  return Array.from(
    line.matchAll(/'([^']*)'?|"((?:\\.|[^"])*)"?|(\S+)/gs),
    ([, single, double, bare = ""]) =>
      single ??
      (double ?? bare).replace(/\\([0-7]{1,3}|.)/gs, (_, code: string) =>
        /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
      ),
  );
}

export function splitOptions(args: readonly string[], flags: readonly string[], valued: readonly string[] = []) {
  const options = new Map<string, string>();
  const operands: string[] = [];
  for (const rest = [...args]; rest.length > 0; ) {
    const word = rest.shift() ?? "";
    const name = /^--?(.+)/.exec(word)?.[1];
    if (name === undefined) operands.push(word);
    else if (flags.includes(name)) options.set(name, "");
    else if (valued.includes(name)) options.set(name, rest.shift() ?? "");
    else throw new CommandError(`unknown or unsupported option: ${word}`);
  }
  return { options, operands };
}
