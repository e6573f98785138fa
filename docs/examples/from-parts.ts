// The parts beneath a shell, without @x/shell: the interpreter, a filesystem in memory, three utilities and a policy.
import { cat, grep, sort } from "@x/builtins";
import { MemoryFileSystem, seedFiles } from "@x/fs";
import { Session } from "@x/interpreter";
import { commandTable, decode, done, Kernel, nullInput, Run, Sink, startTask, toBytes } from "@x/kernel";
import { Permit } from "@x/permit";

const fileSystem = new MemoryFileSystem();
await startTask(seedFiles(fileSystem, { fruit: "pear\nfig\napple\n", secret: "hunter2\n" }, "/work"));

// A kernel is the machine, a session is the shell's state, and a permit is the gate that every effect passes.
const kernel = new Kernel({ fileSystem, commands: commandTable([cat, grep, sort]) });
const session = new Session(kernel, { cwd: "/work", env: new Map([["PATH", "/usr/bin"]]) });
const gate = new Permit({
  default: "allow",
  rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/work/secret" } }],
});

async function execute(script: string): Promise<string> {
  let output = "";
  const collect = () =>
    new Sink((data) => {
      output += decode(toBytes(data));
      return done;
    });
  // A run is the processes of one script, which share a budget.
  const run = new Run(kernel, { gate });
  const process = session.start(run, script, { stdin: nullInput(), stdout: collect(), stderr: collect() });
  const status = await run.wait(process);
  return `${output}status ${status}, ${run.denials.length} denied`;
}

console.log(await execute("cat fruit | grep p | sort"));
console.log(await execute("cat secret 2>/dev/null"));
console.log(await execute("rm fruit"));

// It prints:
// apple
// pear
// status 0, 0 denied
// status 1, 1 denied
// bash: line 1: rm: command not found
// status 127, 0 denied
