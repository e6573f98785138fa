/** Runs the body of a command-line program, which tells whether all went well. */
export async function runProgram(body: () => boolean | Promise<boolean>): Promise<void> {
  try {
    process.exitCode = (await body()) ? 0 : 1;
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 2;
  }
}
