import { expect, test } from "vitest";
import { CommandReader, parse } from "../index.ts";

test.each([
  ["((", `${"(".repeat(50)}${"$a;".repeat(1000)}${") ".repeat(50)}`],
  ["$((", `${"$((".repeat(30)}${"$a;".repeat(1000)}${") )".repeat(30)}`],
])("text inside many a %s that is not arithmetic is not read once for each", (_, source) => {
  expect(parse(source, { limits: { maxTokens: 8000 } }).body).toHaveLength(1);
});

test("reading a few lines at a time, as with aliases, gives the same tree", () => {
  const tail = "cat <<E\none\ntwo\nE\nif a \\\n b; then # c\n'x\ny' $((z) )\nfi\n".repeat(8);
  for (let padding = 0; padding < 60; padding++) {
    const source = `: ${"x".repeat(200 + padding)}; ${tail}`;
    const options = { comments: true, onWarning: (message) => expect.fail(message) };
    expect(parse(source, { ...options, aliases: () => undefined })).toEqual(parse(source, options));
  }
});

test("an alias of several lines outlasts the command that named it", () => {
  const reader = new CommandReader("two c\nd", { aliases: (name) => (name === "two" ? "a\nb" : undefined) });
  const next = () => reader.next()?.[0].words.map(({ text }) => text);
  expect([next(), next(), next(), next()]).toEqual([["a"], ["b", "c"], ["d"], undefined]);
});
