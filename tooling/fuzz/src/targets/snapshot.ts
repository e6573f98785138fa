import { createHash } from "node:crypto";
import { bytesOf, type Input, inputOf, type Target, words } from "../target.ts";
import { prepare, runChecked, withShell } from "./sandbox.ts";

const options = { files: { old: "old\n", gone: "gone\n" } };
const sessions = [
  "a=(1 [5]=2); declare -A m=([k]=v); declare -n r=a; declare -ix n=1; readonly c=1; declare u; unset HOME",
  "f() { echo $1; }; export -f f; alias l=ls; shopt -s extglob; set -f; trap 'echo t' INT ERR; enable -n kill; pushd /tmp",
  "mkdir d; echo a > d/a; ln d/a d/b; ln -s d/a link; mkfifo p; echo new > old; rm gone; chmod 700 d",
];
const use = `declare -p; declare -f; alias; trap; dirs; f 1; echo "\${a[@]}" "\${m[@]}" $r $((n + 1)); a+=(1); m[j]=1
  ls -lR . /tmp; cat d/* old; echo more >> d/a`;

/** An input is what follows the checksum. */
export async function snapshot(): Promise<Target> {
  const seedOf = (script: string): Promise<Input> =>
    withShell({ ...options, limits: {} }, async (shell) => {
      await prepare(shell, script);
      return inputOf(await shell.snapshot()).replace(/^.*\n.*\n/, "");
    });
  return {
    seeds: await Promise.all(sessions.map(seedOf)),
    dictionary:
      words(`/ /tmp /dev /dev/null /bin /home /home/user /home/user/d /home/user/d/a /home/user/d/a/x /home/user/link/x
      /home/user/old .. file directory symlink fifo files changes reads link entry expected value true false null [] {} a A n
      i aA r x -1 1e99 9223372036854775808 a[0] RANDOM PWD IFS OPTIND BASH_REMATCH FUNCNAME DIRSTACK SHELLOPTS BASH_ALIASES
      EXIT DEBUG posix "link":"/home/user/d", "value":"v", "value":[["0","v"]], "inherited":true,`),
    run: (input) =>
      withShell(options, async (shell) => {
        const sum = createHash("sha256").update(bytesOf(input)).digest("hex");
        try {
          await shell.restore(bytesOf(`nacre-snapshot 1\n${sum}\n${input}`));
        } catch (error) {
          if (error instanceof Error && error.name === "SnapshotError") return;
          throw error;
        }
        await runChecked(shell, use);
      }),
  };
}
