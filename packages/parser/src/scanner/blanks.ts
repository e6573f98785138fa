import type { Input } from "../input/input.ts";

/** Skips blanks and a comment, and returns the next character. */
export function skipBlanks(input: Input): string {
  let character = input.peek();
  while (character === " " || character === "\t") {
    input.position++;
    character = input.peek();
  }
  if (character !== "#") return character;
  const start = input.position;
  input.position = input.lineEnd(start);
  input.source.comments?.push({
    type: "Comment",
    start: input.startAt(start),
    end: input.endAt(),
    text: input.text.slice(start + 1, input.position),
  });
  return input.peek();
}
