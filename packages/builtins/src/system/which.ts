import { defaultPath } from "@x/kernel";
import { defineUtility, flag } from "@x/utility";

export const which = defineUtility({
  name: "which",
  summary: "print the files that commands would run",
  usage: "[-a] NAME...",
  options: { all: flag("-a", "print every match in PATH"), silent: flag("-s", "only set the status") },
  stopAtOperand: true,
  usageStatus: 2,
  *run({ env, files, stdout }, { all, silent }, names) {
    const directories = (env.get("PATH") ?? defaultPath).split(":");
    let status = names.length > 0 ? 0 : 1;
    for (const name of names) {
      let found = false;
      for (const path of name.includes("/") ? [name] : directories.map((directory) => `${directory || "."}/${name}`)) {
        if ((yield* files.probe(path))?.type !== "file" || !(yield* files.access(path, "execute"))) continue;
        found = true;
        if (!silent) yield* stdout.write(`${path}\n`);
        if (!all) break;
      }
      if (!found) status = 1;
    }
    return status;
  },
});
