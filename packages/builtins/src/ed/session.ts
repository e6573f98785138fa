import { just, type Process, type Task } from "@x/kernel";
import { compileRegex, PatternError, type Regex } from "@x/pattern";
import { Buffer, EdError, type Line } from "./buffer.ts";

export interface Settings {
  readonly extended: boolean;
  readonly script: boolean;
  readonly quiet: boolean;
  readonly restricted: boolean;
  readonly stripReturns: boolean;
}

/** One command's text, and the way to the lines that follow it. */
export class CommandLine {
  rest: string;
  readonly more: () => Task<string | undefined>;

  constructor(text: string, more: () => Task<string | undefined> = () => just(undefined)) {
    this.rest = text;
    this.more = more;
  }

  /** Moves past what an anchored pattern matches. */
  take(pattern: RegExp): string | undefined {
    const [taken] = pattern.exec(this.rest) ?? [];
    this.rest = this.rest.slice(taken?.length ?? 0);
    return taken;
  }

  /** A regular expression, up to a delimiter that is left to be taken. */
  takePattern(delimiter: string): string {
    for (const { 0: item, index } of this.rest.matchAll(/\[\^?\]?(?:\[([:.=]).*?\1\]|[^\]])*\]|\\?./gsu)) {
      if (item !== delimiter) continue;
      const pattern = this.rest.slice(0, index);
      this.rest = this.rest.slice(index);
      return pattern;
    }
    return this.take(/^.*/s)!;
  }

  skip(text: string): boolean {
    const found = this.rest.startsWith(text);
    if (found) this.rest = this.rest.slice(text.length);
    return found;
  }
}

export interface Substitution {
  readonly regex: Regex;
  readonly replacement: string;
  /** Which match to replace, or 0 for all. */
  readonly occurrence: number;
  readonly printFlags: string;
}

/** All that ed remembers from one command to the next. */
export class Session {
  readonly process: Process;
  readonly settings: Settings;
  readonly buffer: Buffer;
  readonly marks = new Map<string, Line>();
  fileName = "";
  cut: readonly Line[] = [];
  lastRegex: Regex | undefined;
  lastSubstitution: Substitution | undefined;
  lastShellCommand: string | undefined;
  lastError = "";
  verbose = false;
  prompting = false;
  windowLines = 22;
  inGlobal = false;
  /** The command before this one was refused because of unsaved changes. */
  warned = false;
  ended = false;

  constructor(process: Process, settings: Settings) {
    this.process = process;
    this.settings = settings;
    this.buffer = new Buffer(process);
  }

  /** An empty pattern stands for the last one. */
  regex(pattern: string, ignoreCase: boolean): Regex {
    const dialect = this.settings.extended ? "extended" : "basic";
    try {
      if (pattern !== "") this.lastRegex = compileRegex(pattern, { dialect, ignoreCase });
    } catch (error) {
      throw error instanceof PatternError ? new EdError(error.message) : error;
    }
    if (!this.lastRegex) throw new EdError("No previous pattern");
    return this.lastRegex;
  }

  /** Reads `/pattern/` and its `I`, once the first delimiter is taken. */
  readRegex(line: CommandLine, delimiter: string): Regex {
    const pattern = line.takePattern(delimiter);
    return this.regex(pattern, line.skip(delimiter) && line.skip("I"));
  }

  matches(regex: Regex, line: Line): boolean {
    return regex.exec(line.text, 0, this.process.budget) !== undefined;
  }
}
