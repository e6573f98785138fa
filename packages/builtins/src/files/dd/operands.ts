import { Failure, parseSize, quote, UsageFailure } from "@x/utility";

/** A position or a length, in blocks unless it is in bytes. */
export interface Amount {
  readonly number: number;
  readonly inBytes: boolean;
}

export interface Plan {
  readonly input: string | undefined;
  readonly output: string | undefined;
  readonly inputBlock: number;
  readonly outputBlock: number;
  readonly recordLength: number;
  /** Whether input is gathered into full output blocks, or each block is written as it was read. */
  readonly reblocks: boolean;
  readonly count: Amount | undefined;
  readonly skipBytes: number;
  readonly seekBytes: number;
  readonly conversions: ReadonlySet<string>;
  readonly inputFlags: ReadonlySet<string>;
  readonly outputFlags: ReadonlySet<string>;
  readonly status: string | undefined;
}

const flags =
  "append binary text direct dsync sync fullblock nonblock noatime nocache noctty nofollow directory count_bytes skip_bytes seek_bytes".split(
    " ",
  );
const dataConversions = ["block", "unblock", "lcase", "ucase", "swab"];

const wordOperands = new Map([
  [
    "conv",
    {
      what: "conversion",
      words: [...dataConversions, ..."sparse sync excl nocreat notrunc noerror fdatasync fsync".split(" ")],
    },
  ],
  ["iflag", { what: "input flag", words: flags }],
  ["oflag", { what: "output flag", words: flags.filter((flag) => flag !== "fullblock") }],
  ["status", { what: "status level", words: ["none", "noxfer", "progress"] }],
]);

const valueOperands = ["if", "of", "bs", "ibs", "obs", "cbs", "count", "skip", "seek"];
const synonyms = new Map([
  ["iseek", "skip"],
  ["oseek", "seek"],
]);
const exclusivePairs = [
  ["block", "unblock"],
  ["lcase", "ucase"],
  ["excl", "nocreat"],
] as const;

export function readPlan(operands: readonly string[]): Plan {
  const { values, words } = sortOperands(operands);
  const [conversions = new Set<string>(), inputFlags = new Set<string>(), outputFlags = new Set<string>()] = [
    "conv",
    "iflag",
    "oflag",
  ].map((key) => new Set(words.get(key)));
  const size = (key: string): number | undefined => (values.has(key) ? readNumber(values.get(key)!, 1) : undefined);
  const amount = (key: string, inBytes: boolean): Amount => {
    const text = values.get(key) ?? "0";
    return { number: readNumber(text, 0), inBytes: inBytes || text.includes("B") };
  };
  const recordLength = size("cbs") ?? 0;
  if (recordLength === 0) for (const name of ["block", "unblock"]) conversions.delete(name);
  for (const [one, other] of exclusivePairs) {
    if (conversions.has(one) && conversions.has(other)) throw new Failure(`cannot combine ${one} and ${other}`);
  }
  const inputBlock = size("bs") ?? size("ibs") ?? 512;
  const outputBlock = size("bs") ?? size("obs") ?? 512;
  return {
    input: values.get("if"),
    output: values.get("of"),
    inputBlock,
    outputBlock,
    recordLength,
    reblocks: !values.has("bs") || dataConversions.some((name) => conversions.has(name)),
    count: values.has("count") ? amount("count", inputFlags.has("count_bytes")) : undefined,
    skipBytes: bytesOf(amount("skip", inputFlags.has("skip_bytes")), inputBlock),
    seekBytes: bytesOf(amount("seek", outputFlags.has("seek_bytes")), outputBlock),
    conversions,
    inputFlags,
    outputFlags,
    status: words.get("status")?.at(-1),
  };
}

export function bytesOf({ number, inBytes }: Amount, block: number): number {
  return inBytes ? number : number * block;
}

function sortOperands(operands: readonly string[]): { values: Map<string, string>; words: Map<string, string[]> } {
  const values = new Map<string, string>();
  const words = new Map<string, string[]>();
  for (const operand of operands) {
    const [, name = "", value = ""] = /^(\w+)=(.*)$/s.exec(operand) ?? [];
    const key = synonyms.get(name) ?? name;
    const allowed = wordOperands.get(key);
    if (!allowed && !valueOperands.includes(key)) throw new UsageFailure(`unrecognized operand ${quote(operand)}`);
    values.set(key, value);
    if (!allowed) continue;
    const bad = value.split(",").find((word) => !allowed.words.includes(word));
    if (key === "conv" && /^(ascii|ebcdic|ibm)$/.test(bad ?? "")) throw new Failure(`conv=${bad} is not supported`);
    if (bad !== undefined) throw new UsageFailure(`invalid ${allowed.what}: ${quote(bad)}`);
    words.set(key, [...(words.get(key) ?? []), ...value.split(",")]);
  }
  return { values, words };
}

/** Reads `4K`, `2x512` and the like. */
function readNumber(text: string, min: number): number {
  let product = 1;
  for (const factor of text.split("x")) {
    const [, digits, unit] = /^(\d+)([cwB])$/.exec(factor) ?? [];
    product *= digits ? Number(digits) * (unit === "w" ? 2 : 1) : (parseSize(factor) ?? Number.NaN);
  }
  if (!(product >= min) || text.includes("-")) throw new Failure(`invalid number: ${quote(text)}`);
  if (product >= 2 ** 63) throw new Failure(`invalid number: ${quote(text)}: Value too large for defined data type`);
  return product;
}
