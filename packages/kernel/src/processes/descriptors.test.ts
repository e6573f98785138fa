import { expect, test } from "vitest";
import { nullInput } from "../streams/devices.ts";
import { Descriptors } from "./descriptors.ts";

const tableOf = (...numbers) => new Descriptors(numbers.map((number) => [number, nullInput()]));

test.each([
  [[], -1],
  [[1], 1],
  [[0, 2], 2],
  [[2, 10, 3, 2 ** 31 - 1], 2 ** 31 - 1],
])("a table of %j counts and lists them", (numbers, highest) => {
  const table = tableOf(...numbers);
  expect([table.size, table.highest, table.numbers()]).toEqual([
    numbers.length,
    highest,
    numbers.toSorted((a, b) => a - b),
  ]);
  expect([table.takeAll().length, table.size, table.highest]).toEqual([numbers.length, 0, -1]);
});

test.each([1, 7])("a copy holds no reference to the descriptor %i that it replaces", (number) => {
  const parent = tableOf(0, 1, 7);
  const [replaced, replacement] = [parent.require(number), nullInput()];
  const child = parent.copy(
    new Map([
      [number, replacement],
      [0, undefined],
    ]),
  );
  replacement.close();
  for (const stream of parent.takeAll()) stream.close();
  expect(child.numbers()).toEqual([1, 7]);
  expect([replaced.closed, child.require(1).closed, child.require(7).closed]).toEqual([true, false, false]);
});
