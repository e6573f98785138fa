import type { Environment, FileType, Stat } from "@x/kernel";
import type { Entry } from "./entries.ts";

const defaults =
  "lc=\\e[:rc=m:rs=0:di=01;34:ln=01;36:pi=33:cd=01;33:ex=01;32:su=37;41:sg=30;43:st=37;44:ow=34;42:tw=30;42";
const colorTerminals =
  /color|^(Eterm|ansi|con\d+x\d+|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|linux(-c)?|mlterm|putty|st|terminator|vt100)$|^(rxvt|screen|tmux|xterm)/;

const typeKeys: Readonly<Record<FileType, string>> = {
  file: "fi",
  directory: "di",
  symlink: "ln",
  fifo: "pi",
  device: "cd",
};

/** The keys that a mode can call for, in order of precedence, each with the bits that must all be set. */
const modeKeys: Partial<Record<FileType, readonly (readonly [string, number])[]>> = {
  file: [
    ["su", 0o4000],
    ["sg", 0o2000],
    ["ex", 0o100],
    ["ex", 0o010],
    ["ex", 0o001],
  ],
  directory: [
    ["tw", 0o1002],
    ["ow", 0o002],
    ["st", 0o1000],
  ],
};

/** The colours that `LS_COLORS` gives to names. */
export class Colors {
  readonly #codes = new Map<string, string>();
  /** Last first, since the last that matches wins. */
  readonly #suffixes: (readonly [string, string])[] = [];
  #used = false;

  /** Without `LS_COLORS`, there is colour only on a terminal that is known to have it. */
  static of(env: Environment): Colors | undefined {
    const wanted = env.get("LS_COLORS") || env.get("COLORTERM") || colorTerminals.test(env.get("TERM") ?? "");
    return wanted ? new Colors(`${defaults}:${env.get("LS_COLORS") ?? ""}`) : undefined;
  }

  constructor(specification: string) {
    for (const item of specification.split(":")) {
      const equals = item.indexOf("=");
      if (equals < 0) continue;
      const code = item.slice(equals + 1).replace(/\\e|\\033|\\x1[bB]|\^\[/g, "\x1b");
      if (item.startsWith("*")) this.#suffixes.push([item.slice(1, equals).toLowerCase(), code]);
      else this.#codes.set(item.slice(0, equals), code);
    }
    this.#suffixes.reverse();
  }

  paintName(text: string, { name, type, stat, targetStat }: Entry): string {
    const asTarget = this.#codes.get("ln") === "target";
    if (type === "symlink" && !targetStat && (asTarget || this.#has("or")))
      return this.#paint(text, this.#codes.get("or"));
    const described = asTarget ? (targetStat ?? stat) : stat;
    return this.#paint(text, described ? this.#codeFor(name, described) : this.#codes.get(typeKeys[type]));
  }

  /** GNU ls looks at a link's target only if some setting depends on it, which `examined` adds to. */
  paintTarget(text: string, { target = "", targetStat }: Entry, examined: boolean): string {
    const looks = examined || this.#has("or") || this.#has("mi") || this.#codes.get("ln") === "target";
    if (!looks) return text;
    if (targetStat) return this.#paint(text, this.#codeFor(target, targetStat));
    return this.#paint(text, this.#codes.get(this.#has("mi") ? "mi" : "or"));
  }

  #has(key: string): boolean {
    return !/^0{0,2}$/.test(this.#codes.get(key) ?? "");
  }

  #codeFor(name: string, { type, mode, links }: Stat): string | undefined {
    const special = modeKeys[type]?.find(([key, bits]) => (mode & bits) === bits && this.#has(key));
    if (special || type !== "file") return this.#codes.get(special?.[0] ?? typeKeys[type]);
    if (links > 1 && this.#has("mh")) return this.#codes.get("mh");
    const lowered = name.toLowerCase();
    return this.#suffixes.find(([suffix]) => lowered.endsWith(suffix))?.[1] ?? this.#codes.get("fi");
  }

  #paint(text: string, code: string | undefined): string {
    if (code === undefined) return text;
    const sequence = (parameters = ""): string => this.#codes.get("lc") + parameters + this.#codes.get("rc");
    const reset = this.#codes.get("ec") ?? sequence(this.#codes.get("rs"));
    const prefix = this.#used ? "" : reset;
    this.#used = true;
    return prefix + sequence(code) + text + reset;
  }
}
