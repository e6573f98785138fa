import { attempt, joinPath, type Process, SystemError, type Task } from "@x/kernel";
import { defineUtility, Failure, flag, type OptionValues, quote, text, UsageFailure } from "@x/utility";

const options = {
  directory: flag("-d, --directory", "make a directory, not a file"),
  dryRun: flag("-u, --dry-run", "only print a name"),
  quiet: flag("-q, --quiet", "say nothing if it cannot be made"),
  suffix: text("--suffix=SUFFIX", "add SUFFIX to the template"),
  parent: text("-p DIR", "put TEMPLATE under DIR"),
  tmpdir: text("--tmpdir[=DIR]", "put TEMPLATE under DIR, or else $TMPDIR or /tmp"),
  singleName: flag("-t", "put TEMPLATE, a single name, under $TMPDIR, or else the DIR of -p or /tmp"),
};

type Options = OptionValues<typeof options>;

interface Template {
  readonly prefix: string;
  readonly length: number;
  readonly suffix: string;
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const maxAttempts = 1000;

export const mktemp = defineUtility({
  name: "mktemp",
  summary: "make a temporary file or directory, and print its name",
  usage: "[OPTION]... [TEMPLATE]",
  notes: "TEMPLATE has at least three Xs in a row in its last name. It is tmp.XXXXXXXXXX under --tmpdir unless given.",
  options,
  *run(process, values, operands) {
    if (operands.length > 1) throw new UsageFailure("too many templates");
    const { prefix, length, suffix } = readTemplate(process, operands[0], values);
    for (let attempts = 1; ; attempts++) {
      const random = Array.from(
        crypto.getRandomValues(new Uint32Array(Math.min(length, 4096))),
        (number) => letters[number % letters.length],
      );
      const path = prefix + random.join("") + suffix;
      const error = yield* attempt(create(process, path, values));
      if (!(error instanceof SystemError)) {
        yield* process.stdout.write(`${path}\n`);
        return 0;
      }
      if (error.code === "EEXIST" && attempts < maxAttempts) continue;
      if (values.quiet) return 1;
      const template = quote(prefix + "X".repeat(length) + suffix);
      throw new Failure(
        `failed to create ${values.directory ? "directory" : "file"} via template ${template}: ${error.message}`,
      );
    }
  },
});

function readTemplate({ env }: Process, operand: string | undefined, values: Options): Template {
  const written = operand ?? "tmp.XXXXXXXXXX";
  if (values.suffix !== undefined && !written.endsWith("X")) {
    throw new Failure(`with --suffix, template ${quote(written)} must end in X`);
  }
  const end = written.lastIndexOf("X") + 1;
  const suffix = values.suffix ?? (end > 0 ? written.slice(end) : "");
  const whole = quote(written + (values.suffix ?? ""));
  if (suffix.includes("/")) throw new Failure(`invalid suffix ${quote(suffix)}, contains directory separator`);
  let start = end;
  while (written[start - 1] === "X") start--;
  if (end - start < 3) throw new Failure(`too few X's in template ${whole}`);

  const template = { prefix: written.slice(0, start), length: end - start, suffix };
  const parent = values.parent ?? values.tmpdir;
  if (operand !== undefined && parent === undefined && !values.singleName) return template;
  if (values.singleName && written.includes("/"))
    throw new Failure(`invalid template, ${whole}, contains directory separator`);
  if (written.startsWith("/")) throw new Failure(`invalid template, ${whole}; with --tmpdir, it may not be absolute`);
  const directory = (values.singleName ? env.get("TMPDIR") || parent : parent || env.get("TMPDIR")) || "/tmp";
  return { ...template, prefix: joinPath(directory, written).slice(0, start - written.length) };
}

function* create({ files }: Process, path: string, { directory, dryRun }: Options): Task<void> {
  if (dryRun) {
    if (yield* files.probe(path, false)) throw new SystemError("EEXIST");
  } else if (directory) yield* files.makeDirectory(path, 0o700);
  else yield* files.writeFile(path, "", "write", { mode: 0o600, exclusive: true });
}
