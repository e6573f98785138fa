import type { Target } from "../target.ts";

/** Each is imported late, so that coverage is on by the time the code under test is compiled. */
export const targets = new Map<string, () => Promise<Target>>([
  ["shell", async () => (await import("./shell.ts")).shell()],
  ["awk", async () => (await import("./languages.ts")).awk()],
  ["sed", async () => (await import("./languages.ts")).sed()],
  ["jq", async () => (await import("./languages.ts")).jq()],
  ["regex", async () => (await import("./regex.ts")).regex()],
  ["tar", async () => (await import("./archives.ts")).tar()],
  ["zip", async () => (await import("./archives.ts")).zip()],
  ["snapshot", async () => (await import("./snapshot.ts")).snapshot()],
  ["compressed", async () => (await import("./archives.ts")).compressed()],
  ["git", async () => (await import("./git.ts")).repository()],
]);
