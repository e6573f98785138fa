import { readdirSync, readFileSync } from "node:fs";
import { createShell } from "@x/shell";

export interface Probe {
  readonly group: string;
  /** Runs first, and is not measured. */
  readonly setup: string;
  readonly script: string;
}

const folder = new URL("../probes/", import.meta.url);

/** These would take the value for the name of a host. */
const networkCommands = new Set(["curl", "wget"]);

function readGroup(file: string): Probe[] {
  const lines = readFileSync(new URL(file, folder), "utf8").split("\n");
  return lines
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [script, setup = ""] = line.split(" ### ").reverse();
      return { group: file.replace(".txt", ""), setup, script: script! };
    });
}

async function namesOf(script: string): Promise<string[]> {
  return (await createShell().run(script)).stdout.trimEnd().split("\n");
}

/** The written probes, and those made from the shell's own lists, so that no new command is left out. */
export async function listProbes(): Promise<Probe[]> {
  const builtins = await namesOf("compgen -b");
  const utilities = (await namesOf("ls /usr/bin")).filter((name) => !networkCommands.has(name));
  const probe = (group: string, script: string): Probe => ({ group, setup: "", script });
  return [
    ...readdirSync(folder).flatMap(readGroup),
    ...builtins.map((name) => probe("every-builtin", `${name} "$x"`)),
    ...utilities.map((name) => probe("every-input", `/usr/bin/${name} < f`)),
    ...utilities.map((name) => probe("every-operand", `/usr/bin/${name} "$a"`)),
  ];
}
