import type { Process, Task } from "@x/kernel";
import { compareFiles, defineUtility, Failure, flag, lastOf, warn } from "@x/utility";

export const pwd = defineUtility({
  name: "pwd",
  summary: "print the working directory",
  usage: "[OPTION]...",
  options: {
    form: lastOf({
      logical: flag("-L, --logical", "use PWD from the environment, even if it has links"),
      physical: flag("-P, --physical", "resolve every link (the default)"),
    }),
  },
  *run(process, { form }, operands) {
    if (operands.length > 0) yield* warn(process, "ignoring non-option arguments");
    if (!(yield* process.files.probe(process.cwd))) {
      throw new Failure("couldn't find directory entry in ‘..’ with matching i-node");
    }
    const logical = form === undefined ? process.env.has("POSIXLY_CORRECT") : form === "logical";
    yield* process.stdout.write(`${logical ? yield* logicalDirectory(process) : process.cwd}\n`);
    return 0;
  },
});

/** `PWD` counts only if it is absolute, has no `.` or `..`, and leads to the working directory. */
function* logicalDirectory(process: Process): Task<string> {
  const path = process.env.get("PWD") ?? "";
  const wellFormed = path.startsWith("/") && !/\/\.\.?(\/|$)/.test(path);
  return wellFormed && (yield* compareFiles(process, "-ef", path, ".")) ? path : process.cwd;
}
