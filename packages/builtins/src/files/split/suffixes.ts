import { Failure } from "@x/utility";

export const alphabets = {
  letters: "abcdefghijklmnopqrstuvwxyz",
  decimal: "0123456789",
  hexadecimal: "0123456789abcdef",
};

export interface SuffixPlan {
  readonly alphabet: string;
  readonly length: number;
  readonly first: number;
  /** Whether suffixes grow instead of running out, in a way that keeps them sorted: `yz`, `zaaa`. */
  readonly widens: boolean;
}

export function suffixAt({ alphabet, length, first, widens }: SuffixPlan, index: number): string {
  const base = alphabet.length;
  let number = first + index;
  let width = length;
  while (widens && number >= (base - 1) * base ** (width - 1)) number -= (base - 1) * base ** (width++ - 1);
  if (number >= base ** width) throw new Failure("output file suffixes exhausted");
  const digits = Array.from(
    number.toString(base).padStart(width, "0"),
    (digit) => alphabet[Number.parseInt(digit, base)],
  );
  return alphabet.at(-1)!.repeat(width - length) + digits.join("");
}
