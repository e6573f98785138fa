import { hasBuiltin, type Session } from "@x/interpreter";
import { commandEffect, type Kernel, type Limits, type Process, type Task } from "@x/kernel";
import { type Permit, precheck, type Surroundings } from "@x/permit";

/** What the permit needs to know of a session to judge a script by its text. */
export function surroundingsOf(kernel: Kernel, session: Session, limits: Limits): Surroundings {
  return {
    limits,
    isDefined: (name) => session.defines(name),
    resolve(argv) {
      if (hasBuiltin(argv[0]!)) return { kind: "command", argv, origin: "builtin" };
      const command = kernel.commands.get(argv[0]!);
      return command ? commandEffect(command, argv) : { kind: "command", argv, origin: "missing" };
    },
  };
}

/** The check before a run. Gives 126 if the script must not start. */
export function* admit(
  process: Process,
  permit: Permit,
  script: string,
  surroundings: Surroundings,
): Task<number | undefined> {
  const denials = precheck(permit, script, surroundings, process.budget);
  if (denials.length === 0) return undefined;
  for (const denial of denials) {
    process.recordDenial(denial);
    yield* process.stderr.write(`nacre: line ${denial.line}: ${denial.message}\n`);
  }
  yield* process.stderr.write("nacre: nothing was run; leave that out and send the script again\n");
  return 126;
}
