import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const built = new URL("../../../dist/programs/live/launcher.js", import.meta.url);

test.runIf(process.platform === "linux" && process.getuid() === 0)("a command starts after Node has left root", () => {
  const script = `import { openSync } from "node:fs";
    import { Launchers } from "${built}";
    process.setuid(65534);
    const alive = setInterval(() => {}, 1000);
    const stdio = ["ignore", openSync("/dev/null", "w"), "ignore"];
    console.log(await new Launchers(() => []).start({ argv: ["/bin/sh", "-c", "exit 7"], env: {} }, stdio, true).exited);
    clearInterval(alive);`;
  const options = { encoding: "utf8", env: {} };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("7\n");
});
