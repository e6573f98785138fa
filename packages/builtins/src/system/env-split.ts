import type { Environment } from "@x/kernel";
import { Failure } from "@x/utility";

const controls: Readonly<Record<string, string>> = { f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Splits the argument of `env -S` into words, with its quotes, escapes, comments and `${NAME}`. */
export function splitString(source: string, env: Environment): string[] {
  const words: string[] = [];
  let inWord = false;
  let quotation = "";
  const add = (text: string | undefined): void => {
    if (text === undefined) return;
    words.push(inWord ? words.pop() + text : text);
    inWord = true;
  };
  for (let index = 0; index < source.length; index++) {
    const character = source[index]!;
    const next = source[index + 1];
    if (character === quotation || (quotation === "" && "'\"".includes(character))) {
      quotation = quotation === "" ? character : "";
      add("");
    } else if (quotation === "" && /[ \t-\r]/.test(character)) inWord = false;
    else if (character === "#" && !inWord) break;
    else if (character === "\\" && (quotation !== "'" || next === "\\" || next === "'")) {
      index++;
      if (quotation === "" && next === "c") break;
      if (quotation === "" && next === "_") inWord = false;
      else add(meaningOfEscape(next));
    } else if (character === "$" && quotation !== "'") {
      const name = variableAt(source.slice(index));
      add(env.get(name));
      index += name.length + 2;
    } else add(character);
  }
  if (quotation !== "") throw new Failure("no terminating quote in -S string");
  return words;
}

function meaningOfEscape(letter: string | undefined): string {
  if (letter === undefined) throw new Failure("invalid backslash at end of string in -S");
  if (letter === "c") throw new Failure("'\\c' must not appear in double-quoted -S string");
  if (letter === "_") return " ";
  const meaning = "\"#$'\\".includes(letter) ? letter : controls[letter];
  if (meaning === undefined) throw new Failure(`invalid sequence '\\${letter}' in -S`);
  return meaning;
}

function variableAt(text: string): string {
  const name = /^\$\{([A-Za-z_]\w*)\}/.exec(text)?.[1];
  if (name === undefined) throw new Failure(`only \${VARNAME} expansion is supported, error at: ${text}`);
  return name;
}
