import { changeText } from "@x/kernel";
import type { Step } from "./machine.ts";

/** Text is rebuilt a slice at a time, since a string that grows by single characters takes many times its size. */
const sliceLength = 4096;

/** The `y` command. It works on code points, with a table for ASCII because nearly all of its work is there. */
export function compileTransliteration(mapping: ReadonlyMap<string, string>, next: number): Step {
  const points = new Map([...mapping].map(([from, to]) => [from.codePointAt(0)!, to.codePointAt(0)!]));
  const ascii = Int32Array.from({ length: 0x80 }, (_, point) => points.get(point) ?? point);
  const transliterate = (pattern: string): string => {
    let result = "";
    for (let index = 0; index < pattern.length; ) {
      const units: number[] = [];
      for (const end = Math.min(index + sliceLength, pattern.length); index < end; index++) {
        const point = pattern.codePointAt(index)!;
        const mapped = point < 0x80 ? ascii[point]! : (points.get(point) ?? point);
        if (point > 0xffff) index++;
        if (mapped > 0xffff) units.push(0xd7c0 + (mapped >> 10), 0xdc00 | (mapped & 0x3ff));
        else units.push(mapped);
      }
      result += String.fromCharCode(...units);
    }
    return result;
  };
  return (machine) => {
    const { pattern, budget } = machine;
    budget.charge(pattern.length >> 3);
    machine.pattern = changeText(pattern, transliterate, budget);
    return next;
  };
}
