/** Gives a line on what it found, or throws. */
export type Check = () => Promise<string>;

/** Runs the checks with these names, or all of them, two at a time. Prints each outcome, and sets the exit status. */
export async function runChecks(checks: Readonly<Record<string, Check>>, names: readonly string[]): Promise<void> {
  const waiting = names.length > 0 ? [...names] : Object.keys(checks);
  const work = async (): Promise<void> => {
    for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
      const start = performance.now();
      try {
        if (!Object.hasOwn(checks, name)) throw new Error(`there are only ${Object.keys(checks).join(", ")}`);
        const finding = await checks[name]!();
        console.log(`ok   ${name}: ${finding} (${Math.round((performance.now() - start) / 1000)} s)`);
      } catch (error) {
        console.log(`FAIL ${name}: ${(error as Error).message}`);
        process.exitCode = 1;
      }
    }
  };
  await Promise.all([work(), work()]);
}
