import { attempt, decode, type Process, SystemError, type Task } from "@x/kernel";
import { compileGlob, type Glob } from "@x/pattern";
import {
  choice,
  defineUtility,
  Failure,
  flag,
  formatTime,
  lastOf,
  list,
  matchChoice,
  type OptionValues,
  parsed,
  parseSize,
  quote,
  quoteName,
  quoteNameIfNeeded,
  text,
  timeZone,
  UsageFailure,
  type WalkEntry,
  type WalkVerdict,
  walkTree,
} from "@x/utility";
import { faultOfListedName, readNameList } from "../text/name-list.ts";
import { identityOf } from "./names.ts";
import { Reporter } from "./reporter.ts";
import { defaultScale, scaleOption } from "./scale-options.ts";
import { allocatedBytes, formatSize, type SizeScale, unitsOf } from "./sizes.ts";

const timeWords = {
  atime: "atime",
  access: "atime",
  use: "atime",
  ctime: "ctime",
  status: "ctime",
  mtime: "mtime",
} as const;
const timeStyles = { "full-iso": "%Y-%m-%d %H:%M:%S.%N %z", "long-iso": "%Y-%m-%d %H:%M", iso: "%Y-%m-%d" };

const options = {
  zero: flag("-0, --null", "end each line with NUL, not a newline"),
  all: flag("-a, --all", "list files too, not only directories"),
  apparent: flag("--apparent-size", "count bytes of content, not space on disk"),
  scale: scaleOption([
    ["-b, --bytes", "like --apparent-size --block-size=1", "1"],
    ["-h, --human-readable", "show sizes such as 1.5K and 234M", "human-readable"],
    ["--si", "like -h, in powers of 1000", "si"],
    ["-k", "like --block-size=1K", "1K"],
    ["-m", "like --block-size=1M", "1M"],
  ]),
  total: flag("-c, --total", "add a grand total"),
  follow: lastOf({
    root: flag("-D, -H, --dereference-args", "follow links that are operands"),
    always: flag("-L, --dereference", "follow all links"),
    never: flag("-P, --no-dereference", "follow no links (default)"),
  }),
  maxDepth: parsed("-d, --max-depth=N", "list only what lies at most N levels down", readDepth),
  nameList: text("--files0-from=F", "take NUL-terminated names from F"),
  inodes: flag("--inodes", "count files instead of space"),
  countLinks: flag("-l, --count-links", "count a file once for each of its names"),
  separate: flag("-S, --separate-dirs", "leave subdirectories out of a directory's size"),
  summarize: flag("-s, --summarize", "list only the operands"),
  threshold: parsed(
    "-t, --threshold=SIZE",
    "leave out what is smaller than SIZE, or larger if it is negative",
    readThreshold,
    { default: 0 },
  ),
  time: choice("--time[=WORD]", "show the latest time of modification, or of atime or ctime", timeWords, {
    implied: "mtime",
  }),
  timeStyle: text("--time-style=STYLE", "full-iso, long-iso, iso or +FORMAT"),
  excludeFrom: list("-X, --exclude-from=FILE", "leave out files that match a pattern in FILE"),
  exclude: list("--exclude=PATTERN", "leave out files that match PATTERN"),
  sameDevice: flag("-x, --one-file-system", "leave out other filesystems"),
};

type Options = OptionValues<typeof options>;

interface Tally {
  size: number;
  /** The part of `size` that lies in subdirectories. */
  nested: number;
  time: number;
}

export const du = defineUtility({
  name: "du",
  summary: "measure the space that files take",
  usage: "[OPTION]... [FILE]...",
  notes: "Space on disk is what ext4 would allot: whole blocks of 4096 bytes.",
  options,
  *run(process, values, operands, given) {
    const { all, summarize, maxDepth, nameList } = values;
    if (all && summarize) throw new UsageFailure("cannot both summarize and show all entries");
    if (summarize && maxDepth) throw new UsageFailure(`warning: summarizing conflicts with --max-depth=${maxDepth}`);
    const apparent = values.apparent || given.some(({ name }) => name === "-b" || name === "--bytes");
    const survey = new Survey(
      process,
      { ...values, apparent, maxDepth: summarize ? 0 : maxDepth },
      yield* readExclusions(process, values),
    );
    const listed =
      nameList === undefined
        ? undefined
        : yield* readNameList(process, nameList, operands, () => `cannot open ${quoteName(nameList)} for reading`);
    for (const [index, path] of (listed?.names ?? (operands.length > 0 ? operands : ["."])).entries()) {
      const fault =
        nameList === undefined
          ? path === "" && "invalid zero-length file name"
          : faultOfListedName(nameList, path, index);
      yield* fault ? survey.reporter.fail(fault) : survey.measure(path);
    }
    if (values.total) yield* survey.print(survey.total.size, survey.total.time, "total");
    return survey.reporter.status;
  },
});

function readDepth(argument: string): number {
  if (!/^\d+$/.test(argument)) throw new UsageFailure(`invalid maximum depth ${quote(argument)}`);
  return Number(argument);
}

function readThreshold(argument: string, name: string): number {
  const size = parseSize(argument);
  if (size === undefined || Object.is(size, -0)) throw new Failure(`invalid ${name} argument '${argument}'`);
  return size;
}

function* readExclusions(process: Process, { exclude, excludeFrom }: Options): Task<Glob[]> {
  let patterns = exclude;
  for (const path of excludeFrom) {
    const bytes = yield* attempt(process.files.readFile(path === "-" ? "/dev/stdin" : path));
    if (bytes instanceof SystemError) throw new UsageFailure(`${quoteNameIfNeeded(path)}: ${bytes.message}`);
    patterns = patterns.concat(
      decode(bytes)
        .split("\n")
        .map((line) => line.trimEnd())
        .filter(Boolean),
    );
  }
  // A pattern may match the whole path, or what follows any slash in it.
  return patterns.flatMap((pattern) => [compileGlob(pattern), compileGlob(`*/${pattern}`)]);
}

class Survey {
  readonly reporter: Reporter;
  readonly total: Tally = { size: 0, nested: 0, time: 0 };
  readonly #process: Process;
  readonly #options: Options;
  readonly #exclusions: readonly Glob[];
  readonly #scale: SizeScale;
  readonly #seen = new Set<string>();
  readonly #open: Tally[] = [this.total];

  constructor(process: Process, values: Options, exclusions: readonly Glob[]) {
    this.reporter = new Reporter(process);
    this.#process = process;
    this.#options = values;
    this.#exclusions = exclusions;
    const scale = values.scale ?? defaultScale(process, "DU_BLOCK_SIZE");
    this.#scale = values.inodes && scale.kind === "units" ? unitsOf(1) : scale;
  }

  measure(path: string): Task<boolean> {
    return walkTree(this.#process, path.replace(/(?<!\/)\/+$/, "/"), {
      follow: this.#options.follow ?? "never",
      sameDevice: this.#options.sameDevice,
      isPassive: this.#options.time !== "atime",
      enter: (entry) => this.#enter(entry),
      leave: (entry) => this.#leave(entry),
      fail: (failure) =>
        failure.kind !== "loop" &&
        this.reporter.fail(
          `cannot ${failure.kind === "list" ? "read directory" : "access"} ${quoteName(failure.path)}`,
          failure.error,
        ),
    });
  }

  print(size: number, time: number, label: string): Task<void> {
    const { env, stdout, budget } = this.#process;
    const columns = [formatSize(size, this.#scale)];
    if (this.#options.time) {
      const style = this.#options.timeStyle ?? "long-iso";
      const format = style.startsWith("+")
        ? style.slice(1)
        : timeStyles[matchChoice(style, ["full-iso", "long-iso", "iso"], "time style")];
      columns.push(formatTime(format, time, timeZone(env.get("TZ")), { budget }));
    }
    return stdout.write(`${columns.join("\t")}\t${label}${this.#options.zero ? "\0" : "\n"}`);
  }

  *#enter(entry: WalkEntry): Task<WalkVerdict> {
    const { inodes, apparent, countLinks, time = "mtime" } = this.#options;
    if (this.#exclusions.some((glob) => glob.matches(entry.path, this.#process.budget))) return "skip";
    const stat = yield* attempt(entry.stat());
    if (stat instanceof SystemError) {
      yield* this.reporter.fail(`cannot access ${quoteName(entry.path)}`, stat);
      return "skip";
    }
    if (!countLinks && this.#seen.has(identityOf(stat))) return "skip";
    this.#seen.add(identityOf(stat));
    const bytes = apparent ? stat.size : allocatedBytes(stat);
    this.#open.push({ size: inodes ? 1 : bytes, nested: 0, time: stat[time] });
    if (entry.type !== "directory") yield* this.#leave(entry);
    return undefined;
  }

  *#leave({ path, depth, type }: WalkEntry): Task<void> {
    const { all, separate, threshold, maxDepth = depth } = this.#options;
    const tally = this.#open.pop()!;
    const parent = this.#open.at(-1)!;
    parent.size += tally.size;
    parent.time = Math.max(parent.time, tally.time);
    if (type === "directory") parent.nested += tally.size;
    const size = separate ? tally.size - tally.nested : tally.size;
    const isListed = depth === 0 || (depth <= maxDepth && (all || type === "directory"));
    if (isListed && (threshold < 0 ? size <= -threshold : size >= threshold)) yield* this.print(size, tally.time, path);
  }
}
