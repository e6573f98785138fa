import type { Scene } from "./scene.ts";
import { mayBeOption, restOf, textOf, type Value } from "./values.ts";

/**
 * A command's options, as words: `-abc` for three letters, `--name` for a long one. A last character says that they
 * take an argument: `=` for text, `?` for text that must be attached, `<` for a file to read and `>` for one to write.
 */
export type Options = string;

export interface Arguments {
  readonly operands: readonly Value[];
  /** In order, each by the name that it was given under. */
  readonly given: readonly { readonly name: string; readonly value?: Value | undefined }[];
  /** The first word that is, or may be, an option which is not declared. */
  readonly stranger: Value | undefined;
  /** Whether an option follows an operand. Where `getopt` is not GNU's, it is an operand too. */
  readonly isPermuted: boolean;
  has(...names: string[]): boolean;
  valuesOf(...names: string[]): Value[];
}

/** Reads arguments as `getopt_long` does, except that an abbreviation is a stranger. It tells of the files that options name. */
export function readOptions(options: Options, args: readonly Value[], scene: Scene, stopsAtOperand = false): Arguments {
  const marks = marksOf(options);
  const [rest, operands] = [[...args], [] as Value[]];
  const given: { name: string; value?: Value | undefined }[] = [];
  let stranger: Value | undefined;
  let isPermuted = false;

  const take = (word: Value, name: string, attached: Value | undefined): void => {
    const mark = marks.get(name);
    const value = attached ?? (mark && mark !== "?" ? rest.shift() : undefined);
    if (mark === undefined || (attached && !mark)) stranger ??= word;
    given.push({ name, value });
    if (value && mark === "<") scene.reads(value);
    if (value && mark === ">") scene.printsTo(value);
    // The words after its first are read as any others. If it has none, the option takes the next.
    if (value?.isMany) stranger ??= value;
  };
  const takeOptions = (word: Value): void => {
    const { prefix } = word;
    isPermuted ||= operands.length > 0;
    const isWhole = textOf(word) !== undefined;
    const equals = prefix.indexOf("=");
    if (word.isMany || prefix.length < 2) stranger ??= word;
    else if (prefix.startsWith("--") && equals > 0) take(word, prefix.slice(0, equals), restOf(word, equals + 1));
    else if (prefix.startsWith("--")) take(word, isWhole ? prefix : word.written, undefined);
    else {
      const valued = [...prefix].findIndex((letter, index) => index > 0 && marks.get(`-${letter}`));
      const hasRest = valued > 0 && valued + 1 < prefix.length;
      if (!isWhole && !hasRest) stranger ??= word;
      for (const letter of prefix.slice(1, valued < 0 ? undefined : valued)) take(word, `-${letter}`, undefined);
      if (valued > 0) take(word, `-${prefix[valued]}`, hasRest ? restOf(word, valued + 1) : undefined);
    }
  };

  for (let word = rest.shift(); word; word = rest.shift()) {
    if (textOf(word) === "--") operands.push(...rest.splice(0));
    else if (mayBeOption(word) && word.prefix.startsWith("-")) takeOptions(word);
    else {
      if (mayBeOption(word)) stranger ??= word;
      operands.push(word, ...(stopsAtOperand ? rest.splice(0) : []));
    }
  }
  return {
    operands,
    given,
    stranger,
    isPermuted,
    has: (...names) => given.some(({ name }) => names.includes(name)),
    valuesOf: (...names) => given.flatMap(({ name, value }) => (value && names.includes(name) ? value : [])),
  };
}

/** `readOptions`, for a command that has options which write or run something. */
export function readStrictly(
  options: Options,
  args: readonly Value[],
  scene: Scene,
  stopsAtOperand = false,
): Arguments {
  const read = readOptions(options, args, scene, stopsAtOperand);
  if (read.stranger) doubtWord(read.stranger, scene);
  return read;
}

export function doubtWord(word: Value, scene: Scene): void {
  const isKnown = textOf(word) !== undefined;
  scene.doubts(isKnown ? `what ${word.written} does is not declared` : `${word.written} could be any option`);
}

function marksOf(options: Options): Map<string, string> {
  const marks = new Map<string, string>();
  for (const word of options.split(/\s+/).filter(Boolean)) {
    const [, spelling = "", mark = ""] = /^(.*?)([=?<>]?)$/.exec(word)!;
    const names = spelling.startsWith("--") ? [spelling] : [...spelling.slice(1)].map((letter) => `-${letter}`);
    for (const name of names) marks.set(name, mark);
  }
  return marks;
}
