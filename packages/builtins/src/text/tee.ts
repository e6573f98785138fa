import { attempt, SystemError, signals, type Writer } from "@x/kernel";
import { choice, defineUtility, Failure, flag, orFail, quoteNameIfNeeded, warn } from "@x/utility";

interface Output {
  readonly name: string;
  readonly writer: Writer;
}

export const tee = defineUtility({
  name: "tee",
  summary: "copy standard input to files and to standard output",
  usage: "[OPTION]... [FILE]...",
  options: {
    append: flag("-a, --append", "add to the files instead of replacing them"),
    ignoreInterrupts: flag("-i, --ignore-interrupts", "ignore SIGINT"),
    outlivePipes: flag("-p", "the same as --output-error=warn-nopipe"),
    onError: choice(
      "--output-error[=MODE]",
      "on a failed write: warn or exit; warn-nopipe and exit-nopipe just drop a closed pipe",
      ["warn", "warn-nopipe", "exit", "exit-nopipe"],
      { implied: "warn-nopipe" },
    ),
  },
  *run(process, { append, ignoreInterrupts, outlivePipes, onError = outlivePipes ? "warn-nopipe" : undefined }, names) {
    if (ignoreInterrupts) process.dispositions.set(signals.INT, "ignore");
    if (onError) process.dispositions.set(signals.PIPE, "ignore");
    const outputs = new Set<Output>([{ name: "standard output", writer: process.descriptors.require(1) }]);
    let status = 0;
    function* report(name: string, error: SystemError) {
      if (error.code === "EPIPE" && onError !== "warn" && onError !== "exit") return;
      const message = `${quoteNameIfNeeded(name)}: ${error.message}`;
      if (onError?.startsWith("exit")) throw new Failure(message);
      status = 1;
      yield* warn(process, message);
    }

    for (const name of names) {
      const writer = yield* attempt(process.files.open(name, append ? "append" : "write"));
      if (writer instanceof SystemError) yield* report(name, writer);
      else outputs.add({ name, writer });
    }
    while (outputs.size > 0) {
      const chunk = yield* orFail("read error", process.stdin.read());
      if (!chunk) break;
      process.budget.charge(outputs.size * (chunk.length >> 6));
      for (const output of outputs) {
        const error = yield* attempt(output.writer.write(chunk));
        if (!(error instanceof SystemError)) continue;
        outputs.delete(output);
        yield* report(output.name, error);
      }
    }
    return status;
  },
});
