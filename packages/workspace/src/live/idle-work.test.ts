import { expect, onTestFinished, test, vi } from "vitest";
import { IdleWork } from "./idle-work.ts";

test("it is done no more often for many programs than for one, and not at all once they have ended", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const work = vi.fn(async () => {});
  const idle = new IdleWork(work);
  const waits = [1, 2, 3].map(() => idle.during([undefined].values()));
  for (const wait of waits) wait.next();
  await vi.advanceTimersByTimeAsync(220);
  expect(work).toHaveBeenCalledTimes(4);
  for (const wait of waits) wait.next();
  await vi.advanceTimersByTimeAsync(220);
  expect([work.mock.calls.length, vi.getTimerCount()]).toEqual([4, 0]);
});
