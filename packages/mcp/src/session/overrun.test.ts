import { expect, test } from "vitest";
import { Overrun } from "./overrun.ts";

const [cargo, bash, reader] = [{ name: "CargoTest" }, { name: "bash", detaches: true }, { name: "grep", read() {} }];
const hurried = (signal = new AbortController().signal) => ({ signal, overdue: AbortSignal.timeout(1) });
const quick = async () => ({ text: "quick" });

/** Starts a call that outlasts its caller. */
async function overrunning() {
  const overrun = new Overrun();
  const call = {};
  const slow = ({ signal }) => new Promise((finish) => Object.assign(call, { finish, signal }));
  const { text } = await overrun.serve(cargo, { all: true }, hurried(), slow);
  expect(text).toMatch(/^\[the call of CargoTest is still running; make it again/);
  return { overrun, ...call };
}

test("the same call gets the result without running again, and only reads can pass it", async () => {
  const { overrun, finish } = await overrunning();
  expect(await overrun.serve(bash, {}, hurried(), quick)).toMatchObject({ text: expect.stringMatching(/^Not run/) });
  expect(await overrun.serve(reader, {}, hurried(), quick)).toEqual({ text: "quick" });
  const again = overrun.serve(cargo, { all: true }, hurried(), quick);
  finish({ text: "slow", failed: true });
  expect(await again).toEqual({ text: "slow", failed: true });
  expect(await overrun.serve(cargo, { all: true }, hurried(), quick)).toEqual({ text: "quick" });
});

test("a result that nobody has fetched comes with the next call, which may change what it would be", async () => {
  const { overrun, finish } = await overrunning();
  await finish({ text: "slow" });
  expect((await overrun.serve(bash, {}, hurried(), quick)).text).toBe(
    "quick\n[the earlier call of CargoTest has ended:]\nslow",
  );
  expect(await overrun.serve(cargo, { all: true }, hurried(), quick)).toEqual({ text: "quick" });
});

test("to cancel the call that waits stops the one that runs", async () => {
  const { overrun, signal } = await overrunning();
  expect(signal.aborted).toBe(false);
  await overrun.serve(cargo, { all: true }, hurried(AbortSignal.abort()), quick);
  expect(signal.aborted).toBe(true);
});
