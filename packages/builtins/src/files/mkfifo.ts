import {
  applyMode,
  defineUtility,
  Failure,
  parseMode,
  quoteName,
  requireOperands,
  text,
  unsupported,
} from "@x/utility";
import { Reporter } from "./reporter.ts";

export const mkfifo = defineUtility({
  name: "mkfifo",
  summary: "make named pipes",
  usage: "[OPTION]... NAME...",
  options: {
    mode: text("-m, --mode=MODE", "set the mode, as chmod does, instead of a=rw less the umask"),
    context: unsupported("-Z, --context[=CTX]", "there are no security contexts"),
  },
  *run(process, options, operands) {
    requireOperands(operands, 1);
    let mode = 0o666;
    if (options.mode !== undefined) {
      const changes = parseMode(options.mode);
      if (!changes) throw new Failure("invalid mode");
      mode = applyMode(changes, mode, { umask: process.umask });
      if (mode > 0o777) throw new Failure("mode must specify only file permission bits");
      process.umask = 0;
    }
    const reporter = new Reporter(process);
    for (const path of operands)
      yield* reporter.try(process.files.makeFifo(path, mode), `cannot create fifo ${quoteName(path)}`);
    return reporter.status;
  },
});
