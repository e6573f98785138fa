import fc from "fast-check";
import { expect, test } from "vitest";
import { createShell } from "../index.ts";
import { decodeSnapshot, encodeSnapshot } from "./snapshot-format.ts";

const oneOf = (text) => fc.constantFrom(...text.split(" "));
const name = oneOf("a b c IFS PATH HOME PWD OLDPWD SHLVL LANG OPTIND PS4 GLOBIGNORE BASH_COMPAT POSIXLY_CORRECT GIVEN");
const word = oneOf(`'' 1 -7 44 given C b $'\\xff\\n' é😀 '$x"\\' a[1] __proto__ 9223372036854775807 '*' $'a\\tb' /tmp`);
const path = oneOf("f g d d/f $'\\xfe\\n' ..x /tmp/t '😀'");
const sign = oneOf("- +");
const body = fc.constantFrom(
  '{ echo "$1" | cat >&2 & }',
  "( case $1 in @(a|b)) :;& *) ;; esac )",
  "{ cat <<-'E' && cat <<F\n\t$a\n\tE\n`echo \\`:\\``\nF\n}",
  "if [[ $1 =~ ^(a| b)$ ]]; then ((a++)); fi 2>&1",
  "{ g() { coproc c { :; }; }; local -A m=([k]=$'\\'\\xff'); ! time -p :; }",
  "for ((;;)) { x=$(cat <<E\n)\nE\n); break; }",
  "{ ll; select a; do :; done {fd}<f; }",
);
/** A template whose holes are generated. */
const line = (texts, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: texts }, ...values));

const command = fc.oneof(
  line`${name}=${word}`,
  line`${name}[${word}]=${word}`,
  line`declare ${sign}${oneOf("a A i l u c n r t x")} ${name}`,
  line`declare -${oneOf("A a")} ${name}=([${word}]=${word} [${word}]=${word})`,
  line`unset ${oneOf("-v -n -f")} ${fc.oneof(name, oneOf("RANDOM LINENO 'a[1]' f"))}`,
  line`function ${oneOf("f a-b a.b/c é 1")} ${body}`,
  line`${oneOf("export readonly")} -f f; declare -ft a-b`,
  line`alias ${oneOf("ll ..")}=${word}`,
  line`trap ${fc.oneof(oneOf("'' - :"))} ${oneOf("EXIT 0 ERR DEBUG RETURN INT USR1 RTMAX")}`,
  line`set ${sign}o ${oneOf("allexport noclobber noglob nounset pipefail posix vi emacs histexpand history ignoreeof")}`,
  line`shopt -${oneOf("s u")} ${oneOf("extglob dotglob expand_aliases compat43 inherit_errexit nocasematch")}`,
  line`set -- ${word} ${word}; (exit 3)`,
  line`RANDOM=${word}; : $RANDOM`,
  line`SECONDS=${oneOf("100000 200000")}`,
  line`getopts xyz ${name} -xyz`,
  line`hash -p ${path} ${oneOf("one two")}`,
  line`history -s ${word}`,
  line`complete -o nospace -f -W ${word} ${oneOf("one two -D")}`,
  line`ulimit -${oneOf("Sn Hc t")} ${oneOf("0 50")}`,
  line`enable ${oneOf("-n -a")} ${oneOf("test kill")} >/dev/null`,
  line`umask ${oneOf("027 077")}`,
  line`${oneOf("cd pushd mkdir rmdir mkfifo rm")} ${path}`,
  line`printf %s ${word} 1<>${fc.constantFrom("text", "d/text")}`,
  line`ln -fT text ${path}`,
  line`ln -sf ${path} ${path}`,
  line`chmod ${oneOf("700 4755 1777")} ${path}`,
);

const probe = `echo "$? $- $# $* $((SECONDS / 100000))"; declare -p | /bin/grep -av '^declare -[^ ]* \\(_\\|BASH_\\?\\(PID\\|COMMAND\\|EXEC\\)\\|EPOCH\\|S\\?RANDOM\\|SECONDS\\|PIPESTATUS\\)'
  declare -f; declare -F; alias; trap; set +o; shopt -p; hash; history; complete; ulimit -a; ulimit -Ha; enable -n; umask; dirs; pwd -P
  getopts xyz letter -xyz; echo "\${letter-}"; /bin/env | /bin/sort; /bin/find /home /tmp -mindepth 2 -printf '%p %y %m %n %s %l\\n'`;

test.each([true, false])("restore gives back whatever a script leaves (interactive: %s)", async (interactive) => {
  const options = { interactive, env: { GIVEN: "given", SHLVL: "44", IFS: "b" } };
  const property = fc.asyncProperty(
    fc.array(command, { minLength: 1, maxLength: 25, size: "max" }),
    async (scripts) => {
      const shell = createShell(options);
      for (const script of scripts) await shell.run(script);
      const copy = createShell(options);
      await copy.restore(await shell.snapshot());
      const [expected, restored] = [await shell.run(probe), await copy.run(probe)];
      expect(expected.stdout).toContain("shopt -");
      expect([restored.stdout, restored.stderr]).toEqual([expected.stdout, expected.stderr]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a seed of RANDOM goes on after a restore, and without one each copy draws its own numbers", async () => {
  const draws = async (script) => {
    const shell = createShell();
    await shell.run(script);
    const copy = createShell();
    await copy.restore(await shell.snapshot());
    return Promise.all([shell, copy].map(async (each) => (await each.run("echo $RANDOM $RANDOM $RANDOM")).stdout));
  };
  expect(new Set(await draws("RANDOM=5; : $RANDOM")).size).toBe(1);
  expect(new Set(await draws(": $RANDOM")).size).toBe(2);
});

test("a restored EXIT trap waits for the end of an interactive shell, and is dropped by any other", async () => {
  const shell = createShell({ interactive: true });
  await shell.run("trap 'echo bye' EXIT");
  const snapshot = await shell.snapshot();
  for (const [interactive, stdout] of [
    [true, "bye\n"],
    [false, ""],
  ]) {
    const copy = createShell({ interactive });
    await copy.restore(snapshot);
    expect([(await copy.run(":")).stdout, (await copy.run("exit")).stdout]).toEqual(["", stdout]);
  }
});

test("a snapshot that has an EXIT trap and none of the optional state opens at a prompt", async () => {
  const session = { cwd: "/tmp", umask: 18, directory: "/tmp", traps: [["EXIT", "echo bye"]] };
  for (const list of ["directoryStack", "variables", "unset", "functions", "aliases", "options", "disabledBuiltins"])
    session[list] = [];
  const shell = createShell({ interactive: true });
  const { manifest } = decodeSnapshot(await shell.snapshot());
  await shell.restore(encodeSnapshot({ ...manifest, session }, new Map()));
  expect((await shell.run("trap; shopt -po history")).stdout).toBe("trap -- 'echo bye' EXIT\nset -o history\n");
});

test("a line that starts with a space stays out of a snapshot", async () => {
  const shell = createShell({ interactive: true });
  await shell.run(": ordinary\n : secret");
  expect(
    Buffer.from(await shell.snapshot())
      .toString()
      .match(/ordinary|secret/g),
  ).toEqual(["ordinary"]);
});
