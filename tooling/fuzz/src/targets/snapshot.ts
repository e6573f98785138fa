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

const texts = words(`/ /tmp /dev /dev/null /bin /home /home/user /home/user/d /home/user/d/a /home/user/d/a/x
  /home/user/link/x .. file directory symlink fifo a A n i aA r x -1 1e99 9223372036854775808 a[0] RANDOM PWD IFS OPTIND
  BASH_REMATCH FUNCNAME DIRSTACK SHELLOPTS BASH_ALIASES PIPESTATUS LC_ALL EXIT DEBUG posix`);
const numbers = [0, 1, 9, 65, 4095, 2 ** 32, 2 ** 53 - 1, -1, 0.5, 1e300];
const others = [undefined, true, false, "", [], [["0", "v"]]];

/** An input is what follows the checksum. */
export async function snapshot(): Promise<Target> {
  const seedOf = (script: string): Promise<Input> =>
    withShell({ ...options, limits: {} }, async (shell) => {
      await prepare(shell, script);
      return inputOf(await shell.snapshot()).replace(/^.*\n.*\n/, "");
    });
  return {
    seeds: await Promise.all(sessions.map(seedOf)),
    dictionary: texts,
    reshape,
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

/** Replaces one value of the manifest, mostly with another of its type. */
const reshape: Target["reshape"] = (input, pick) => {
  const end = input.indexOf("\n");
  const places: [owner: Record<string, unknown>, key: string, value: unknown][] = [];
  let manifest: unknown;
  try {
    manifest = JSON.parse(input.slice(0, end), function (key, value) {
      places.push([this, key, value]);
      return value;
    });
  } catch {
    return undefined;
  }
  const [owner, key, old] = pick(places);
  const kin = places.flatMap(([, name, value]) => (name === key ? [value] : []));
  const sameType = typeof old === "string" ? texts : typeof old === "number" ? numbers : kin;
  owner[key] = structuredClone(pick(pick<readonly unknown[]>([sameType, sameType, kin, others])));
  return JSON.stringify(manifest) + input.slice(end);
};
