/** What the generator needs to know of a command beyond its declarations. Values are shell words. */
export interface Subject {
  readonly name: string;
  /** Forms of the operands. `FILE` stands for one of the awkward files. */
  readonly operands: readonly string[];
  /** Arguments for options, by the placeholder in their spelling or by one of their names. */
  readonly values?: Readonly<Record<string, readonly string[]>>;
  /** Options whose answer is not fixed: it depends on time, chance, inodes or the machine, or never comes. */
  readonly avoid?: readonly string[];
  /** The order of the output follows that of a directory. */
  readonly unordered?: boolean;
  /** The command changes files, so the tree is part of its answer. */
  readonly writes?: boolean;
}

/** Each name as a shell word, with a format for `printf`. */
export const awkwardFiles: Readonly<Record<string, string>> = {
  plain: "beta 2\\nAlpha 10\\n\\n\\nbeta 2\\n  gamma\\t1.5\\na,b:c\\n-3\\n",
  crlf: "beta\\r\\nalpha 1\\r\\n\\r\\nalpha 1\\r\\n",
  bom: "\\357\\273\\277alpha\\nb\\303\\251ta\\n",
  latin1: "caf\\351 a\\nalpha\\n\\377\\376\\n",
  nul: "a\\0b\\nalpha\\0\\0beta\\n",
  unfinished: "beta\\nalpha",
  empty: "",
  "'two words'": "a b\\n",
  "$'new\\nline'": "a\\n",
  é: "\\303\\251 \\344\\270\\255 a\\n",
  "./-dash": "a\\n-\\n",
};

export const usualValues = ["1", "2", "3", "0", "a", ",", "''"];

const filters = ["FILE", "FILE FILE", "< FILE", "FILE missing", "- FILE < FILE", "dir"];
const patterns = ["a", "'^b'", "'a$'", "'[[:upper:]]'", "'\\(a\\).*\\1'", "'a|b'", "é", "''"];
const scripts = ["p", "2d", "'$p'", "s/a/X/g", "'s/.$//'", "'1!G;h'", "'$!N;l'", "'/a/i x'", "y/ab/ba/", "2q"];
const counts = ["1", "2", "0", "+2", "-1", "1K"];
const lists = ["1", "2-", "-2", "1,3", "2-3"];
const moves = ["FILE new", "FILE FILE", "FILE FILE dir", "dir new", "link new", "missing new", "FILE dir/"];
const backups = { CONTROL: ["numbered", "simple"], SUFFIX: [".old"], "-t": ["dir"] };
const tests = [
  "-name '*a*'",
  "-type f -size -2",
  "-empty",
  "-maxdepth 1 -type l",
  "-path './d*' -prune",
  "-iname 'B*'",
];

function each(firsts: readonly string[], seconds: readonly string[]): string[] {
  return firsts.flatMap((first) => seconds.map((second) => `${first} ${second}`));
}

export const subjects: readonly Subject[] = [
  { name: "sed", operands: each(scripts, filters), values: { "-e": scripts }, avoid: ["--debug"], writes: true },
  { name: "cat", operands: filters },
  {
    name: "grep",
    operands: each(patterns, filters),
    values: { "-e": patterns, WHEN: ["always", "never"] },
    avoid: ["-V"],
    unordered: true,
  },
  { name: "nl", operands: filters, values: { STYLE: ["a", "t", "n", "pa"], FORMAT: ["ln", "rz"] } },
  {
    name: "ls",
    operands: ["FILE FILE", "FILE link missing", "-d link", "dir"].map((names) => `--time-style=+ ${names}`),
    avoid: ["-i", "-t", "-c", "-u", "-a", "-f", "-U", "-Z", "--time", "--full-time", "--hyperlink", "-d", "-S", "-s"],
  },
  { name: "head", operands: filters, values: { "-n": counts, "-c": counts } },
  { name: "tail", operands: filters, values: { "-n": counts, "-c": counts }, avoid: ["-f", "-F", "--pid"] },
  { name: "find", operands: each([".", "dir link"], tests), avoid: ["-D", "-O"], unordered: true },
  { name: "wc", operands: filters },
  {
    name: "sort",
    operands: filters,
    values: { "-k": ["2", "1,1", "2n", "1.2r"], "-t": [",", "' '"] },
    avoid: ["-R", "--debug", "--compress-program"],
    writes: true,
  },
  { name: "uniq", operands: ["FILE", "< FILE"], values: { METHOD: ["separate", "prepend"] } },
  { name: "cut", operands: each(["", "-f2", "-c2-"], filters), values: { LIST: lists, "-d": [",", "' '"] } },
  { name: "tr", operands: each(["a-z A-Z", "'\\r'", "'[:space:]' _", "abc x", "'\\0-\\37' '[.*]'"], ["< FILE"]) },
  {
    name: "xargs",
    operands: ["< FILE", "printf '<%s>' < FILE", "echo a < FILE"],
    avoid: ["-p", "-o", "-P", "--show-limits"],
  },
  {
    name: "diff",
    operands: ["FILE FILE", "plain FILE", "FILE missing"].map((names) => `--label a --label b ${names}`),
  },
  { name: "cp", operands: moves, values: backups, avoid: ["-Z", "--context", "-u"], writes: true, unordered: true },
  { name: "mv", operands: moves, values: backups, avoid: ["-Z", "-u"], writes: true },
  { name: "rm", operands: ["FILE", "FILE missing", "dir", "link", "dir/"], writes: true },
  { name: "mkdir", operands: ["new", "a/b/c", "dir", "FILE/x"], values: { MODE: ["700", "g+w"] }, writes: true },
  { name: "tee", operands: ["new < FILE", "empty dir < plain"], writes: true },
];
