import type { Manual } from "@x/utility";
import { awkwardFiles, type Subject, usualValues } from "./subjects.ts";

export type Picker = <T>(items: readonly T[]) => T;

/** Picks items in an order that the seed fixes. */
export function picker(seed: number): Picker {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)]!;
  };
}

/** The options' names in a spelling such as `-n, --lines=NUM`, or in the left column of a `--help`. */
export function namesIn(spelling: string): string[] {
  return Array.from(spelling.matchAll(/(?:^|,? )(--[a-z][\w-]*|-[^\s-](?!\w))/g), (match) => match[1]!);
}

/** Command lines with up to three options each. */
export function generate(subject: Subject, manual: Manual, seed: number, count: number): string[] {
  const pick = picker(seed);
  const spellings = Object.values(manual.options)
    .flatMap((option) => option.forms)
    .filter((form) => !form.unsupported && form.help !== "")
    .map((form) => form.spelling)
    .filter(
      (spelling) => namesIn(spelling).length > 0 && !namesIn(spelling).some((name) => subject.avoid?.includes(name)),
    )
    .filter((spelling) => !/--(help|version)\b(?!-)/.test(spelling));

  const option = (): string => {
    const spelling = pick(spellings);
    const names = namesIn(spelling);
    const [, optional, argument] = /(?:(\[=?)|[= ])(?:\[[-+]+\])?([A-Z_]+)/.exec(spelling) ?? [];
    const name = pick(names);
    const isLong = name.startsWith("--");
    if (!argument || (optional && (!isLong || pick([true, false])))) return name;
    const values = [...names, argument].map((key) => subject.values?.[key]).find(Boolean) ?? usualValues;
    return `${name}${isLong ? "=" : " "}${pick(values)}`;
  };
  return Array.from({ length: count }, () => {
    const options = Array.from({ length: spellings.length > 0 ? pick([0, 1, 1, 2, 2, 3]) : 0 }, option);
    const operands = pick(subject.operands).replaceAll("FILE", () => pick(Object.keys(awkwardFiles)));
    return [subject.name, ...options, operands].join(" ");
  });
}
