import { expect, test } from "vitest";
import { Budget } from "../limits/budget.ts";
import { runTaskSync } from "./drive.ts";
import { commit, lengthy, patiently } from "./patience.ts";
import { isTask, toTask, turn } from "./task.ts";

function setUp() {
  const budget = new Budget();
  const worked = [];
  function* double(number) {
    yield turn;
    worked.push(number);
    if (number < 0) throw new RangeError("negative");
    return 2 * number;
  }
  return { budget, worked, double, doubled: (number) => lengthy(budget, [number], double(number)) };
}

test("a computation with no lengthy work gives its result at once", () => {
  expect(patiently(new Budget(), (a, b) => a + b, 1, 2)).toBe(3);
});

test("lengthy work is postponed, and each piece is done once", () => {
  const { budget, worked, doubled } = setUp();
  const sum = patiently(budget, () => doubled(1) + doubled(doubled(1)));
  expect([isTask(sum), worked]).toEqual([true, []]);
  expect([runTaskSync(sum), worked]).toEqual([6, [1, 2]]);
});

test("outside a patient computation, and after a commit, it runs straight through", () => {
  const { budget, doubled } = setUp();
  let effects = 0;
  const compute = () => {
    effects++;
    commit(budget);
    return doubled(4);
  };
  expect([doubled(3), patiently(budget, compute), effects]).toEqual([6, 8, 1]);
});

test("what the work throws reaches the computation's own handler", () => {
  const { budget, doubled } = setUp();
  const compute = () => {
    try {
      return doubled(-1);
    } catch (error) {
      if (error instanceof RangeError) return error.message;
      throw error;
    }
  };
  expect(runTaskSync(toTask(patiently(budget, compute)))).toBe("negative");
});

test("a computation is repeated only a few times, even if its keys are many or never the same", () => {
  const { budget, worked, double, doubled } = setUp();
  expect(runTaskSync(toTask(patiently(budget, () => lengthy(budget, [{}], double(5)))))).toBe(10);
  expect(worked).toEqual([5, 5]);

  let attempts = 0;
  const compute = () => {
    attempts++;
    return Array.from({ length: 100 }, (_, number) => doubled(number)).at(-1);
  };
  expect([runTaskSync(toTask(patiently(budget, compute))), attempts]).toEqual([198, 17]);
});
