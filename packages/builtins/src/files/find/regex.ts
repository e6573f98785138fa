import { compileRegex, type Dialect, PatternError, type Regex } from "@x/pattern";
import { Failure, quote } from "@x/utility";

interface RegexType {
  readonly dialect: Dialect;
  /** For a type that differs from its dialect only in spelling: the dialect's spelling of each operator. */
  readonly respell?: ReadonlyMap<string, string>;
}

const literalBraces = [
  ["\\{", "{"],
  ["\\}", "}"],
] as const;
const literalRepeats = [
  ["\\+", "+"],
  ["\\?", "?"],
] as const;
const emacs: RegexType = {
  dialect: "basic",
  respell: new Map([["+", "\\+"], ["?", "\\?"], ...literalRepeats, ...literalBraces]),
};

const regexTypes: ReadonlyMap<string, RegexType> = new Map([
  ["findutils-default", emacs],
  ["ed", { dialect: "basic" }],
  ["emacs", emacs],
  ["gnu-awk", { dialect: "awk" }],
  ["grep", { dialect: "basic" }],
  ["posix-awk", { dialect: "awk" }],
  [
    "awk",
    {
      dialect: "awk",
      respell: new Map([
        ["{", "\\{"],
        ["}", "\\}"],
      ]),
    },
  ],
  ["posix-basic", { dialect: "basic" }],
  ["posix-egrep", { dialect: "extended" }],
  ["egrep", { dialect: "extended" }],
  ["posix-extended", { dialect: "extended" }],
  ["posix-minimal-basic", { dialect: "basic", respell: new Map([...literalRepeats, ["\\|", "|"]]) }],
  ["sed", { dialect: "basic" }],
]);

export function requireRegexType(name: string): string {
  if (regexTypes.has(name)) return name;
  const valid = [...regexTypes.keys()].map(quote).join(", ");
  throw new Failure(`Unknown regular expression type ${quote(name)}; valid types are ${valid}.`);
}

/** An expression that must match a whole path. */
export function compilePathRegex(source: string, typeName: string, ignoreCase: boolean): Regex {
  const type = regexTypes.get(typeName)!;
  try {
    return compileRegex(translate(source, type), { dialect: type.dialect, ignoreCase, wholeLine: true });
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    throw new Failure(`failed to compile regular expression '${source}': ${error.message}`);
  }
}

function translate(source: string, type: RegexType): string {
  if (!type.respell) return source;
  let translated = "";
  for (let index = 0; index < source.length; ) {
    const end = source[index] === "[" ? bracketEnd(source, index, type) : index + (source[index] === "\\" ? 2 : 1);
    const token = source.slice(index, end);
    // Emacs has no classes: in `[[:digit:]]`, the second bracket is a member like any other.
    const plain = type === emacs && token.startsWith("[") ? `[${token.slice(1).replaceAll("[:", "[.[.]:")}` : token;
    translated += type.respell.get(token) ?? plain;
    index = end;
  }
  return translated;
}

function bracketEnd(source: string, start: number, type: RegexType): number {
  let index = start + (source[start + 1] === "^" ? 2 : 1);
  if (source[index] === "]") index++;
  while (index < source.length && source[index] !== "]") {
    const className = type === emacs ? null : /^\[:[a-z]+:\]/.exec(source.slice(index, index + 12));
    index += className?.[0].length ?? 1;
  }
  return index + 1;
}
