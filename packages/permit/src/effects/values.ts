/** As much of a word as can be known before a run. */
export interface Value {
  /** As the script has it. */
  readonly written: string;
  /** All that it can turn out to be, if that is known. */
  readonly choices?: readonly string[] | undefined;
  /** What it is sure to start with. */
  readonly prefix: string;
  /** Set if it can become several words, or none. What is known then holds for each. */
  readonly isMany?: boolean | undefined;
}

export function known(text: string): Value {
  return { written: text, choices: [text], prefix: text };
}

/** One word that could be anything, or anything after `prefix`. */
export function anyWord(written: string, prefix = ""): Value {
  return { written, prefix };
}

/** Its text, if it is certain to be this one word. */
export function textOf(value: Value | undefined): string | undefined {
  return value?.choices?.length === 1 && !value.isMany ? value.choices[0] : undefined;
}

export function mayStartWith({ choices, prefix }: Value, start: string): boolean {
  return choices?.some((choice) => choice.startsWith(start)) ?? (prefix.startsWith(start) || start.startsWith(prefix));
}

export function mayBeOption(value: Value): boolean {
  return mayStartWith(value, "-") && textOf(value) !== "-";
}

/** What is left of a word after so many characters of its prefix. */
export function restOf({ written, choices, prefix }: Value, length: number): Value {
  return { written, choices: choices?.map((choice) => choice.slice(length)), prefix: prefix.slice(length) };
}
