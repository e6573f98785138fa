import { defineUtility, flag, requireOperands } from "@x/utility";

export const dirname = defineUtility({
  name: "dirname",
  summary: "print each name without its last component",
  usage: "[OPTION] NAME...",
  options: { zero: flag("-z, --zero", "end each name with NUL, not a newline") },
  *run(process, { zero }, operands) {
    requireOperands(operands, 1);
    for (const name of operands) yield* process.stdout.write(directoryOf(name) + (zero ? "\0" : "\n"));
    return 0;
  },
});

function directoryOf(path: string): string {
  const components = path.split("/");
  const last = components.findLastIndex((component) => component !== "");
  const parent = components.findLastIndex((component, index) => component !== "" && index < last);
  if (parent >= 0) return components.slice(0, parent + 1).join("/");
  return path.startsWith("/") ? "/" : ".";
}
