import { Failure, formatFloat, quote } from "@x/utility";

export type Scale = "none" | "auto" | "si" | "iec" | "iec-i";
export type Rounding = "up" | "down" | "from-zero" | "towards-zero" | "nearest";

/** An exact fraction, with how many decimals it was written with. */
export interface Quantity {
  readonly numerator: bigint;
  readonly denominator: bigint;
  readonly decimals: number;
}

/** A fault in the input, which `--invalid` may forgive. */
export class InvalidNumber extends Failure {}

const prefixes = "KMGTPEZY";

export function parseQuantity(text: string, scale: Scale): Quantity {
  const { 1: sign = "", 2: whole = "", 3: fraction, 4: rest = "" } = /^(-?)(\d*)(?:\.(\d*))?[ \t]*(.*)/s.exec(text)!;
  const fail = (message: string, detail = ""): never => {
    throw new InvalidNumber(`${message}: ${quote(text)}${detail}`, 2);
  };
  if ((fraction ?? whole) === "") fail("invalid number");
  if (whole.replace(/^0+/, "").length > 27 || (fraction?.length ?? 0) > 27) fail("value too large to be converted");
  const decimals = fraction?.length ?? 0;
  const quantity = {
    numerator: BigInt(sign + whole + (fraction ?? "")),
    denominator: tenTo(decimals),
    decimals,
  };
  const power = rest === "" ? 0 : prefixes.indexOf(rest[0]!) + 1;
  if (rest !== "" && power === 0) fail("invalid suffix in input");
  if (rest !== "" && scale === "none") fail("rejecting suffix in input", " (consider using --from)");
  const hasI = rest[1] === "i" && (scale === "auto" || scale === "iec-i");
  if (scale === "iec-i" && !hasI) fail("missing 'i' suffix in input", " (e.g Ki/Mi/Gi)");
  const extra = rest.slice(hasI ? 2 : 1);
  if (extra !== "") throw new InvalidNumber(`invalid suffix in input ${quote(text)}: ${quote(extra)}`, 2);
  if (power === 0) return quantity;
  const base = hasI || scale === "iec" ? 1024n : 1000n;
  return { ...quantity, numerator: quantity.numerator * base ** BigInt(power), decimals: 0 };
}

function tenTo(exponent: number): bigint {
  return exponent === 0 ? 1n : exponent === 1 ? 10n : 10n ** BigInt(exponent);
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

function divide(numerator: bigint, denominator: bigint, rounding: Rounding): bigint {
  const remainder = magnitude(numerator % denominator);
  const negative = numerator < 0n;
  const away = {
    up: !negative,
    down: negative,
    "from-zero": true,
    "towards-zero": false,
    nearest: 2n * remainder >= denominator,
  }[rounding];
  return numerator / denominator + (remainder > 0n && away ? (negative ? -1n : 1n) : 0n);
}

function formatFixed(scaled: bigint, decimals: number): string {
  const digits = `${magnitude(scaled)}`.padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${scaled < 0n ? "-" : ""}${digits.slice(0, point)}${decimals > 0 ? "." : ""}${digits.slice(point)}`;
}

/** Returns the number and its unit. */
export function formatQuantity(
  quantity: Quantity,
  scale: Scale,
  rounding: Rounding,
  precision?: number,
): [string, string] {
  const { numerator, denominator } = quantity;
  const whole = magnitude(numerator / denominator);
  const decimals = precision ?? quantity.decimals;
  if (scale === "none" ? `${whole}`.length - 1 + decimals > 18 : `${whole}`.length > 27) {
    const shown = formatFloat(Number(numerator) / Number(denominator), {
      flags: "",
      width: 0,
      precision: 6,
      letter: "g",
    });
    const advice = scale === "none" ? "consider using --to" : "cannot handle values > 999Y";
    const [what, detail] = scale === "none" && decimals > 0 ? ["value/precision", `/${decimals}`] : ["value", ""];
    throw new InvalidNumber(`${what} too large to be printed: '${shown}${detail}' (${advice})`, 2);
  }
  if (scale === "none") return [formatFixed(divide(numerator * tenTo(decimals), denominator, rounding), decimals), ""];

  const base = scale === "si" ? 1000n : 1024n;
  let power = 0;
  let unit = 1n;
  for (; whole >= unit * base; unit *= base) power++;
  const kept = precision === undefined ? Number(whole / unit < 10n) : Math.min(3 * power, precision);
  const rounded = divide(numerator * tenTo(kept), denominator * unit, rounding);
  let value = Number(rounded) / 10 ** kept;
  if (Math.abs(value) >= Number(base)) {
    value /= Number(base);
    power++;
  }
  const shown = precision ?? Number(power > 0 && Math.abs(value) < 10);
  const number = formatFloat(value, { flags: "", width: 0, precision: shown, letter: "f" });
  return [number, power === 0 ? "" : prefixes[power - 1] + (scale === "iec-i" ? "i" : "")];
}
