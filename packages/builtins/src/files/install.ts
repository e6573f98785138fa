import { ancestorsOf, attempt, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import {
  applyMode,
  copyBytes,
  defineUtility,
  Failure,
  flag,
  Input,
  type OptionValues,
  parseMode,
  quote,
  quoteName,
  text,
  timesOf,
  UsageFailure,
  unsupported,
} from "@x/utility";
import { backupOptions, chooseBackups } from "./backups.ts";
import { describeTransfer, Overwriting, type Transfer } from "./overwriting.ts";
import { refusalToChange, requireKnown } from "./ownership.ts";
import { Reporter } from "./reporter.ts";
import { destinationOf, findTargets, targetOptions, targetUsage } from "./targets.ts";

const options = {
  ...backupOptions,
  ignored: flag("-c", "ignored"),
  compare: flag("-C, --compare", "leave a destination alone if it already has the content and the mode"),
  directory: flag("-d, --directory", "make each operand a directory, with its parents"),
  parents: flag("-D", "make the directories that lead to the destination"),
  group: text("-g, --group=GROUP", "set the group"),
  mode: text("-m, --mode=MODE", "set the mode, as chmod does, instead of rwxr-xr-x", { default: "755" }),
  user: text("-o, --owner=OWNER", "set the owner"),
  preserveTimes: flag("-p, --preserve-timestamps", "give the destination the times of its source"),
  ...targetOptions,
  verbose: flag("-v, --verbose", "name each file and directory that is made"),
  strip: unsupported("-s, --strip", "there is no strip program"),
  stripProgram: unsupported("--strip-program=PROGRAM"),
  context: unsupported("-Z, --context[=CTX], --preserve-context", "there are no security contexts"),
};

interface Job {
  readonly reporter: Reporter;
  readonly options: OptionValues<typeof options>;
  readonly mode: number;
  readonly overwriting: Overwriting;
}

export const install = defineUtility({
  name: "install",
  summary: "copy files and set their modes",
  usage: [...targetUsage, "[OPTION]... -d DIRECTORY..."],
  options,
  *run(process, values, operands) {
    const {
      directory,
      targetDirectory: [named],
    } = values;
    if (directory && named !== undefined) throw new Failure("target directory not allowed when installing a directory");
    if (operands.length === 0) throw new UsageFailure("missing file operand");
    const changes = parseMode(values.mode);
    if (!changes) throw new Failure(`invalid mode ${quote(values.mode)}`);
    if (values.compare && values.preserveTimes) {
      throw new UsageFailure("options --compare (-C) and --preserve-timestamps are mutually exclusive");
    }
    requireKnown(process, values.user, "invalid user");
    requireKnown(process, values.group, "invalid group");
    process.umask = 0;
    const reporter = new Reporter(process, values.verbose);
    const job = {
      reporter,
      options: values,
      mode: applyMode(changes, 0, { directory }),
      overwriting: new Overwriting(reporter, { backups: chooseBackups(process, values), unlinks: true }),
    };
    if (directory) {
      for (const path of operands) if (yield* installDirectory(reporter, path)) yield* finish(job, path);
      return reporter.status;
    }
    if (values.parents && named !== undefined && !(yield* installDirectory(reporter, named))) return 1;
    const targets = yield* findTargets(process, operands, values);
    const parent = values.parents ? ancestorsOf(targets.target).at(-1) : undefined;
    if (parent !== undefined && !(yield* installDirectory(reporter, parent))) return 1;
    for (const source of targets.sources) yield* installFile(job, source, destinationOf(source, targets));
    return reporter.status;
  },
});

function* installDirectory(reporter: Reporter, path: string): Task<boolean> {
  const { files, name } = reporter.process;
  const onMade = (directory: string): Task<void> =>
    reporter.tell(`${name}: creating directory ${quoteName(directory)}`);
  const error = yield* attempt(files.makeDirectories(path, { mode: 0o755, onMade }));
  return error ? yield* reporter.fail(`cannot create directory ${quote(error.path ?? path)}`, error) : true;
}

function* installFile(job: Job, source: string, destination: string): Task<unknown> {
  const { reporter, options } = job;
  const { process } = reporter;
  const from = quoteName(source);
  const stat = yield* attempt(process.files.stat(source));
  if (stat instanceof SystemError) return yield* reporter.fail(`cannot stat ${from}`, stat);
  if (stat.type === "directory") return yield* reporter.fail(`omitting directory ${from}`);
  const existing = yield* process.files.probe(destination, false);
  const comparable = existing?.type === "file" && stat.type === "file" && existing.size === stat.size;
  if (
    options.compare &&
    comparable &&
    existing.mode === job.mode &&
    (yield* haveSameBytes(process, source, destination))
  )
    return;
  const stream = yield* attempt(process.files.open(source));
  if (stream instanceof SystemError) return yield* reporter.fail(`cannot open ${from} for reading`, stream);
  const transfer = { source, stat, destination, named: true };
  const copied = yield* replace(job, transfer, new Input(process, source, stream), existing);
  yield* stream.close();
  if (copied) yield* finish(job, destination, options.preserveTimes ? stat : undefined);
}

function* replace(
  { reporter, overwriting }: Job,
  transfer: Transfer,
  input: Input,
  existing: Stat | undefined,
): Task<boolean> {
  const { process } = reporter;
  const { destination } = transfer;
  const to = quoteName(destination);
  const clearance = existing ? yield* overwriting.clear(transfer, existing) : {};
  if (typeof clearance === "string") return false;
  if (existing && clearance.backup === undefined) {
    if (!(yield* reporter.try(process.files.unlink(destination), `cannot remove ${to}`))) return false;
    yield* reporter.tell(`removed ${to}`);
  }
  yield* reporter.tell(describeTransfer(transfer, clearance.backup));
  const output = yield* attempt(process.files.open(destination, "write", { mode: 0o600 }));
  if (output instanceof SystemError) {
    return yield* reporter.fail(
      `cannot create regular file ${to}`,
      output.code === "EISDIR" ? new SystemError("ENOTDIR") : output,
    );
  }
  overwriting.noteCreated(destination);
  const copied = yield* reporter.try(copyBytes(input, output), `error writing ${to}`);
  yield* output.close();
  return copied;
}

function* haveSameBytes({ files }: Process, one: string, other: string): Task<boolean> {
  const first = yield* attempt(files.readFile(one));
  const second = yield* attempt(files.readFile(other));
  if (first instanceof SystemError || second instanceof SystemError) return false;
  return first.every((byte, index) => byte === second[index]);
}

function* finish({ reporter, options, mode }: Job, path: string, timesFrom?: Stat): Task<unknown> {
  const { process } = reporter;
  const refusal = refusalToChange(process, yield* process.files.stat(path), options);
  if (refusal) return yield* reporter.fail(`cannot change ownership of ${quoteName(path)}`, refusal);
  const times = timesFrom && timesOf(timesFrom);
  yield* reporter.try(
    process.files.setAttributes(path, { mode, ...times }),
    `cannot change permissions of ${quoteName(path)}`,
  );
}
