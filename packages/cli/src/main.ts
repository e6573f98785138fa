import { Failure } from "./failure.ts";
import { parseFlags } from "./flags/parse.ts";
import { helpFor, standardFlags } from "./help.ts";
import type { Launch } from "./launch.ts";
import { ClosedPipe, tell, write } from "./output.ts";
import { defaultSubcommand, subcommands } from "./subcommands.ts";

/** Runs the program and returns its exit status, once all output is written. It never rejects. */
export async function main(launch: Launch): Promise<number> {
  try {
    return await dispatch(launch);
  } catch (error) {
    const message = (error as Error | undefined)?.message ?? String(error);
    if (!(error instanceof ClosedPipe)) await tell(launch, message);
    return error instanceof Failure ? error.status : 1;
  }
}

async function dispatch(launch: Launch): Promise<number> {
  const named = subcommands.find(({ name }) => name === launch.args[0]);
  const subcommand = await (named ?? defaultSubcommand).load();
  const flags = { ...subcommand.flags, ...standardFlags };
  const { values, operands } = parseFlags(flags, launch.args.slice(named ? 1 : 0), subcommand.operands === "names");
  if (values.help || values.version) {
    const text = values.help ? helpFor(subcommand, named ? [] : subcommands) : `nacre ${launch.version}\n`;
    await write(launch.streams.stdout, text);
    return 0;
  }
  if (subcommand.operands === "none" && operands.length > 0)
    throw new Failure(`${named!.name}: unexpected ${operands[0]}; see nacre ${named!.name} --help`);
  return subcommand.run(values, operands, launch);
}
