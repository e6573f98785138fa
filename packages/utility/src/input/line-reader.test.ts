import { Budget, decode, defaultLimits, encode, streamOf, toTask } from "@x/kernel";
import { expect, it } from "vitest";
import { LineReader } from "./line-reader.ts";
import { readLines, TextReader } from "./text.ts";

function processWith(limits = {}) {
  const budget = new Budget({ ...defaultLimits, ...limits });
  return { budget, hold: (bytes) => budget.hold(bytes) };
}

function inChunksOf(size, text) {
  const stream = streamOf(text);
  return { read: () => stream.read(size), unread: (bytes) => stream.unread(bytes) };
}

const finish = (result) => toTask(result).next().value;

it.each([1, 2, 3, 7, 100])("finds the same lines and characters in chunks of %i bytes", (size) => {
  const text = "né\n\n€😀\udcff\nlast";
  expect(finish(readLines(processWith(), inChunksOf(size, text)))).toEqual(text.split("\n"));

  const reader = new TextReader(processWith(), inChunksOf(size, text));
  let joined = "";
  for (let part = finish(reader.read()); part !== undefined; part = finish(reader.read())) joined += part;
  expect(joined).toBe(text);
});

it("gives a last line with no delimiter alone, and says so", () => {
  const reader = new LineReader(processWith(), streamOf("a\0b\nc\0d"), "\0");
  expect([finish(reader.batch()), reader.unterminated]).toEqual([["a", "b\nc"], false]);
  expect([finish(reader.batch()), reader.unterminated]).toEqual([["d"], true]);
  expect(finish(reader.batch())).toBeUndefined();
});

it("gives back what it read ahead", () => {
  const stream = streamOf("one\ntwö\nthree");
  const reader = new LineReader(processWith(), stream);
  expect(finish(reader.line())).toBe("one");
  reader.release();
  expect(decode(finish(stream.read()))).toBe("twö\nthree");
});

it("stops an endless line at maxStringSize", () => {
  const process = processWith({ maxStringSize: 1000 });
  const endless = { read: () => toTask(encode("x".repeat(100))) };
  expect(() => finish(new LineReader(process, endless).line())).toThrow();
  expect(process.budget.stopped?.limit).toBe("maxStringSize");
});
