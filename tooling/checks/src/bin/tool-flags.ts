import { conclude } from "../conclude.ts";
import { compareWithHelp, namesCommand } from "../tool-flags/compare.ts";
import { helpOf } from "../tool-flags/help.ts";
import { containerUsages, declaredUsages, type Usage } from "../tool-flags/uses.ts";

function faultsOf({ command, uses }: Usage): string[] {
  try {
    const help = helpOf(command);
    if (!namesCommand(help, command)) return [`there is no \`${command.join(" ")}\``];
    return uses.flatMap((use) => compareWithHelp(help, command[0]!, use) ?? []);
  } catch (error) {
    return [(error as Error).message];
  }
}

const wanted = process.argv.slice(2);
const all = [...declaredUsages(), ...(await containerUsages("docker")), ...(await containerUsages("podman"))];
const usages = all.filter(({ command }) => wanted.length === 0 || wanted.includes(command[0]!));
const unused = wanted.filter((program) => !all.some(({ command }) => command[0] === program));
const faults = usages.flatMap((usage) => faultsOf(usage).map((fault) => `${usage.tool}: ${fault}`));
const flags = usages.flatMap(({ uses }) => uses).length;
conclude(`${flags} flags of typed tools`, [...unused.map((program) => `no tool is checked for ${program}`), ...faults]);
