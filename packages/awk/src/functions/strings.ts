import { changeText, countCharacters, sliceCharacters, toLowerCase, toUpperCase } from "@x/kernel";
import { AwkArray, Cell } from "../runtime/cells.ts";
import { formatValues } from "../runtime/format.ts";
import type { Builtin } from "./call-site.ts";

function caseChanger(change: (text: string) => string): Builtin {
  return (site, machine) => {
    const text = site.text();
    return () => changeText(machine.scanned(text()), change, machine.budget);
  };
}

export const stringFunctions = {
  tolower: caseChanger(toLowerCase),
  toupper: caseChanger(toUpperCase),
  length(site, machine) {
    const argument = site.next ? site.compiler.argument(site.next) : () => machine.record.text;
    return () => {
      const subject = argument();
      if (subject instanceof Cell && subject.content instanceof AwkArray) return subject.content.cells.size;
      return countCharacters(machine.scanned(machine.text(subject instanceof Cell ? subject.get() : subject)));
    };
  },
  substr(site, machine) {
    const [text, position] = [site.text(), site.number()];
    const length = site.next ? site.number() : () => Number.POSITIVE_INFINITY;
    return () => {
      const whole = machine.scanned(text());
      const start = Math.max(Math.trunc(position()) || 1, 1) - 1;
      const count = Math.trunc(length());
      return count >= 1 ? sliceCharacters(whole, start, start + count) : "";
    };
  },
  index(site, machine) {
    const [text, sought] = [site.text(), site.text()];
    const fold = (part: string): string => (machine.ignoreCase ? changeText(part, toLowerCase, machine.budget) : part);
    return () => {
      const whole = fold(machine.scanned(text()));
      const offset = whole.indexOf(fold(sought()));
      return offset < 0 ? 0 : countCharacters(whole.slice(0, offset)) + 1;
    };
  },
  sprintf(site, machine) {
    const [format, values] = [site.text(), site.rest()];
    return () => formatValues(machine, format(), values());
  },
} satisfies Record<string, Builtin>;
