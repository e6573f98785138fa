import { AwkArray, Cell } from "../runtime/cells.ts";
import { formatValues } from "../runtime/format.ts";
import { charactersOf, sliceCharacters } from "../runtime/values.ts";
import type { Builtin } from "./call-site.ts";

const beyondAscii = /[^\0-\x7f]/;

/** Maps one character to one, as C does: `ß` stays as it is. */
function changeCase(text: string, change: (text: string) => string): string {
  if (!beyondAscii.test(text)) return change(text);
  return text.replace(/./gsu, (character) =>
    change(character).length === character.length ? change(character) : character,
  );
}

const lower = (text: string): string => text.toLowerCase();

function caseChanger(change: (text: string) => string): Builtin {
  return (site, machine) => {
    const text = site.text();
    return () => changeCase(machine.scanned(text()), change);
  };
}

export const stringFunctions = {
  tolower: caseChanger(lower),
  toupper: caseChanger((text) => text.toUpperCase()),
  length(site, machine) {
    const argument = site.next ? site.compiler.argument(site.next) : () => machine.record.text;
    return () => {
      const subject = argument();
      if (subject instanceof Cell && subject.content instanceof AwkArray) return subject.content.cells.size;
      return charactersOf(machine.scanned(machine.text(subject instanceof Cell ? subject.get() : subject))).length;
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
    const fold = (part: string): string => (machine.ignoreCase ? changeCase(part, lower) : part);
    return () => {
      const whole = fold(machine.scanned(text()));
      const offset = whole.indexOf(fold(sought()));
      return offset < 0 ? 0 : charactersOf(whole.slice(0, offset)).length + 1;
    };
  },
  sprintf(site, machine) {
    const [format, values] = [site.text(), site.rest()];
    return () => formatValues(machine, format(), values());
  },
} satisfies Record<string, Builtin>;
