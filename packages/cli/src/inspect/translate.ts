import { TranslateError, translate as translateScript } from "@x/translate";
import { Failure } from "../failure.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { findSource, reading, sourceFlags } from "./source.ts";

export const translate = defineSubcommand({
  usage: ["translate SCRIPT", "translate -f FILE"],
  description: "Prints a script as a JavaScript module, whose default export a shell can run. Nothing runs.",
  flags: sourceFlags,

  async run(flags, operands, launch) {
    const source = await findSource(flags, operands, launch);
    try {
      await write(launch.streams.stdout, reading(source, translateScript));
      return 0;
    } catch (error) {
      throw error instanceof TranslateError ? new Failure(`line ${error.line}: ${error.message}`, 1) : error;
    }
  },
});
