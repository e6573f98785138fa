import type { DirectoryEntry, Environment, Process } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { Failure, type GivenOption, parseInteger, quote, UsageFailure } from "@x/utility";
import { parseBlockSize, type SizeScale, unitsOf } from "../sizes.ts";
import {
  type Format,
  formatNamed,
  type IndicatorStyle,
  type Options,
  type SortKey,
  type TimeField,
} from "./options.ts";
import { type QuotingStyle, quotingStyles } from "./quoting.ts";

/** The options, with the environment's defaults and their effects on each other worked out. */
export interface Settings {
  readonly options: Options;
  readonly format: Format;
  readonly sort: SortKey;
  readonly time: TimeField;
  /** For old times and for recent ones. */
  readonly timeFormats: readonly [string, string];
  readonly follow: "never" | "directories" | "operands" | "always";
  readonly indicator: IndicatorStyle;
  readonly quoting: QuotingStyle;
  readonly color: boolean;
  readonly blocks: boolean;
  readonly blockScale: SizeScale;
  readonly sizeScale: SizeScale;
  readonly width: number;
  readonly tabSize: number;
  readonly endOfLine: string;
  /** Whether `.` and `..` are among the names that `shows` is asked about. */
  readonly showsDots: boolean;
  readonly shows: (entry: DirectoryEntry) => boolean;
}

type Given = readonly GivenOption<keyof Options>[];

export function resolveSettings(process: Process, options: Options, given: Given): Settings {
  const { env } = process;
  const lastAt = (key: keyof Options): number => given.findLastIndex((option) => option.key === key);
  const survives = (key: keyof Options, canceller: "plain" | "zero"): boolean =>
    !options[canceller] || lastAt(key) >= lastAt(canceller);
  const format = chooseFormat(given);
  const indicator = options.indicator ?? "none";
  const describesLinks = options.directory || indicator === "classify" || format === "long";
  const color = options.color === true && survives("color", "plain") && survives("color", "zero");
  const environmentScale = parseBlockSize(env.get("LS_BLOCK_SIZE") ?? env.get("BLOCK_SIZE") ?? "");
  const defaultBlock = unitsOf(env.has("POSIXLY_CORRECT") ? 512 : 1024);
  const blockScale = environmentScale ?? parseBlockSize(env.get("BLOCKSIZE") ?? "") ?? defaultBlock;
  const quoting = options.quoting ?? quotingStyles.find((style) => style === env.get("QUOTING_STYLE")) ?? "literal";
  const impliedSort = options.time && options.time !== "mtime" && format !== "long" ? "time" : "name";
  const hidden = survives("hidden", "plain") ? options.hidden : "all";
  if (options.time === "birth") throw new Failure("--time=birth is not supported: files do not record their birth");
  return {
    options,
    format,
    sort: survives("sort", "plain") ? (options.sort ?? impliedSort) : "none",
    time: options.time ?? "mtime",
    timeFormats:
      format === "long" ? timeFormats(options.timeStyle ?? env.get("TIME_STYLE") ?? "locale") : localeFormats,
    follow: options.follow ?? (describesLinks ? "never" : "directories"),
    indicator,
    quoting: survives("quoting", "zero") ? quoting : "literal",
    color,
    blocks: options.blocks && survives("blocks", "plain"),
    blockScale: options.scale ?? (options.kibibytes ? unitsOf(1024) : blockScale),
    sizeScale: options.scale ?? environmentScale ?? unitsOf(1),
    width: options.width ?? countFrom(env, "COLUMNS") ?? 80,
    tabSize: color ? 0 : (options.tabSize ?? countFrom(env, "TABSIZE") ?? 8),
    endOfLine: options.zero ? "\0" : "\n",
    showsDots: hidden === "all",
    shows: nameFilter(process, options, hidden),
  };
}

function countFrom(env: Environment, name: string): number | undefined {
  const count = parseInteger(env.get(name) ?? "");
  return count !== undefined && count >= 0 ? count : undefined;
}

const longOptions: ReadonlySet<string> = new Set(["-l", "-g", "-o", "-n", "--numeric-uid-gid", "--full-time"]);

/** The last option wins, but `-1` and `--zero` leave the long format alone. */
function chooseFormat(given: Given): Format {
  let format: Format = "single-column";
  for (const { key, name, argument } of given) {
    if (longOptions.has(name)) format = "long";
    else if (name === "-1" || key === "zero") format = format === "long" ? format : "single-column";
    else if (key === "plain") format = format === "long" ? "single-column" : format;
    else if (key === "format") format = formatNamed(name, argument);
  }
  return format;
}

function nameFilter({ budget }: Process, options: Options, hidden: Options["hidden"]): Settings["shows"] {
  const isShown = hidden ? () => true : isUndotted;
  const { ignore, hide, ignoreBackups } = options;
  if (ignore.length + hide.length === 0 && !ignoreBackups) return isShown;
  const patterns = [...ignore, ...(hidden ? [] : hide), ...(ignoreBackups ? ["*~", ".*~"] : [])];
  // Only a dot matches a leading dot.
  const globs = patterns.map((pattern) => ({ glob: compileGlob(pattern), dotted: /^\\?\./.test(pattern) }));
  return (entry) =>
    isShown(entry) &&
    !globs.some(({ glob, dotted }) => (dotted || isUndotted(entry)) && glob.matches(entry.name, budget));
}

function isUndotted({ name }: DirectoryEntry): boolean {
  return name[0] !== ".";
}

const localeFormats = ["%b %e  %Y", "%b %e %H:%M"] as const;
const fullFormat = "%Y-%m-%d %H:%M:%S.%N %z";
const namedFormats = new Map<string, readonly [string, string]>([
  ["full-iso", [fullFormat, fullFormat]],
  ["long-iso", ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M"]],
  ["iso", ["%Y-%m-%d ", "%m-%d %H:%M"]],
  ["locale", localeFormats],
]);

function timeFormats(written: string): readonly [string, string] {
  const style = written.replace(/^(posix-)+/, "");
  if (style.startsWith("+")) {
    const [old = "", recent = old, extra] = style.slice(1).split("\n");
    if (extra !== undefined) throw new Failure(`invalid time style format ${quote(style.slice(1))}`);
    return [old, recent];
  }
  const names = [...namedFormats.keys()];
  const matches = names.filter((name) => name.startsWith(style));
  if (matches.length === 1) return namedFormats.get(matches[0]!)!;
  const valid = [...names.map((name) => `[posix-]${name}`), "+FORMAT (e.g., +%H:%M) for a 'date'-style format"];
  const problem = `${matches.length > 0 ? "ambiguous" : "invalid"} argument ${quote(style)} for ‘time style’`;
  throw new UsageFailure(`${problem}\nValid arguments are:\n  - ${valid.join("\n  - ")}`);
}
