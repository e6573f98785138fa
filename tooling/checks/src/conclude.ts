/** Prints a check's faults and sets the exit status. */
export function conclude(check: string, faults: readonly string[]): void {
  for (const fault of faults) console.error(fault);
  console.log(`${check}: ${faults.length === 0 ? "ok" : `${faults.length} to mend`}`);
  if (faults.length > 0) process.exitCode = 1;
}
