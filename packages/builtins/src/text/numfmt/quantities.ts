import { Failure, formatFloat, quote } from "@x/utility";
import { magnitude, smallPowerOfTen } from "../../numbers/bigints.ts";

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
const mostDigits = 27;

const unitsOf = (base: bigint): bigint[] =>
  Array.from({ length: prefixes.length + 2 }, (_, power) => base ** BigInt(power));
const decimalUnits = unitsOf(1000n);
const binaryUnits = unitsOf(1024n);

function reject(text: string, message: string, detail = ""): never {
  throw new InvalidNumber(`${message}: ${quote(text)}${detail}`, 2);
}

export function parseQuantity(text: string, scale: Scale): Quantity {
  // Most numbers are plain, and this saves a fifth of the time on those.
  if (/^\d{1,15}$/.test(text) && scale !== "iec-i")
    return { numerator: BigInt(Number(text)), denominator: 1n, decimals: 0 };
  const { 1: sign = "", 2: whole = "", 3: fraction, 4: rest = "" } = /^(-?)(\d*)(?:\.(\d*))?[ \t]*(.*)/s.exec(text)!;
  const decimals = fraction?.length ?? 0;
  if ((fraction ?? whole) === "") reject(text, "invalid number");
  if ((whole.length > mostDigits && whole.replace(/^0+/, "").length > mostDigits) || decimals > mostDigits)
    reject(text, "value too large to be converted");
  const quantity = {
    numerator: BigInt(sign + whole + (fraction ?? "")),
    denominator: tenTo(decimals),
    decimals,
  };
  const power = rest === "" ? 0 : prefixes.indexOf(rest[0]!) + 1;
  if (rest !== "" && power === 0) reject(text, "invalid suffix in input");
  if (rest !== "" && scale === "none") reject(text, "rejecting suffix in input", " (consider using --from)");
  const hasI = rest[1] === "i" && (scale === "auto" || scale === "iec-i");
  if (scale === "iec-i" && !hasI) reject(text, "missing 'i' suffix in input", " (e.g Ki/Mi/Gi)");
  const extra = rest.slice(hasI ? 2 : 1);
  if (extra !== "") throw new InvalidNumber(`invalid suffix in input ${quote(text)}: ${quote(extra)}`, 2);
  if (power === 0) return quantity;
  const units = hasI || scale === "iec" ? binaryUnits : decimalUnits;
  return { ...quantity, numerator: quantity.numerator * units[power]!, decimals: 0 };
}

function tenTo(exponent: number): bigint {
  return smallPowerOfTen(exponent) ?? 10n ** BigInt(exponent);
}

function divide(numerator: bigint, denominator: bigint, rounding: Rounding): bigint {
  const quotient = numerator / denominator;
  const remainder = magnitude(numerator % denominator);
  if (remainder === 0n || rounding === "towards-zero") return quotient;
  const negative = numerator < 0n;
  const isAway = rounding === "nearest" ? 2n * remainder >= denominator : rounding !== (negative ? "up" : "down");
  return isAway ? quotient + (negative ? -1n : 1n) : quotient;
}

function formatFixed(scaled: bigint, decimals: number): string {
  const digits = `${magnitude(scaled)}`.padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${scaled < 0n ? "-" : ""}${digits.slice(0, point)}${decimals > 0 ? "." : ""}${digits.slice(point)}`;
}

export function formatQuantity(
  quantity: Quantity,
  scale: Scale,
  rounding: Rounding,
  precision?: number,
): { readonly number: string; readonly unit: string } {
  const { numerator, denominator } = quantity;
  const whole = magnitude(numerator / denominator);
  const decimals = precision ?? quantity.decimals;
  if (scale === "none" ? decimals > 18 || whole >= tenTo(19 - decimals) : whole >= tenTo(mostDigits)) {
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
  if (scale === "none")
    return { number: formatFixed(divide(numerator * tenTo(decimals), denominator, rounding), decimals), unit: "" };

  const base = scale === "si" ? 1000 : 1024;
  const units = scale === "si" ? decimalUnits : binaryUnits;
  let power = 0;
  while (whole >= units[power + 1]!) power++;
  const unit = units[power]!;
  const kept = precision === undefined ? Number(whole < 10n * unit) : Math.min(3 * power, precision);
  const rounded = divide(numerator * tenTo(kept), denominator * unit, rounding);
  let value = Number(rounded) / 10 ** kept;
  if (Math.abs(value) >= base) {
    value /= base;
    power++;
  }
  const shown = precision ?? Number(power > 0 && Math.abs(value) < 10);
  const number = formatFloat(value, { flags: "", width: 0, precision: shown, letter: "f" });
  return { number, unit: power === 0 ? "" : prefixes[power - 1] + (scale === "iec-i" ? "i" : "") };
}
