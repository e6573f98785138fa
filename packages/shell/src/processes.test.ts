import { expect, test } from "vitest";
import { createShell } from "./index.ts";

test.each([
  ["pgrep -c sleep; pgrep -xf 'sleep 7' | grep -cx $!", "2\n1\n"],
  ["pgrep -an sleep | cut -d' ' -f2-; pgrep -lo sleep | cut -d' ' -f2-", "sleep 7\nsleep\n"],
  ["pgrep 'sleep 7'; echo $?; pgrep pgrep; echo $?; pgrep; echo $?; pgrep '('; echo $?", "1\n1\n2\n2\n"],
  ["pkill -KILL -f 'sleep 7'; wait $!; echo $?; pkill -c sleep; wait %1; echo $?", "137\n1\n143\n"],
])("pgrep and pkill find jobs: %s", async (script, expected) => {
  const shell = createShell();
  const { stdout } = await shell.run(`sleep 6 >&- 2>&- & sleep 7 >&- 2>&- & sleep 0.05; ${script}`);
  shell.dispose();
  expect(stdout).toBe(expected);
});
