// A runtime of your own: bash's builtins, three utilities and a policy. A bundle of it holds no other command.
import { cat, grep, sort } from "@x/builtins";
import { createRuntime } from "@x/shell/runtime";

const shell = createRuntime({
  commands: [cat, grep, sort],
  files: { fruit: "pear\nfig\napple\n", secret: "hunter2\n" },
  permit: { default: "allow", rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "**/secret" } }] },
});
const { stdout, stderr, denials } = await shell.run("cat fruit secret 2>/dev/null | grep p | sort; rm fruit");
console.log(`${stdout}${stderr}${denials.length} denied`);

// It prints:
// apple
// pear
// bash: line 1: rm: command not found
// 1 denied
