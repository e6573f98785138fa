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
  let codeEnd = start;
  while (input.text[codeEnd - 1] === " " || input.text[codeEnd - 1] === "\t") codeEnd--;
  input.source.comments?.push({
    type: "Comment",
    start: input.startAt(start),
    end: input.endAt(),
    text: input.text.slice(start + 1, input.position),
    ...(codeEnd > 0 && input.text[codeEnd - 1] !== "\n" && { follows: input.endAt(codeEnd) }),
  });
  return input.peek();
}
