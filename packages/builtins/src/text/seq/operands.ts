import {
  type Conversion,
  Failure,
  type LongDouble,
  quote,
  readConversion,
  scanLongDouble,
  UsageFailure,
} from "@x/utility";

export interface Operand {
  readonly text: string;
  readonly value: LongDouble;
  /** Digits after the point, if the number can be shown that way. */
  readonly precision: number | undefined;
  /** Characters before the point. */
  readonly width: number;
}

export function parseOperand(text: string): Operand {
  const { value, length, outOfRange } = scanLongDouble(text);
  if (length === 0 || length < text.length || (outOfRange && "special" in value)) {
    throw new UsageFailure(`invalid floating point argument: ${quote(text)}`);
  }
  if ("special" in value && value.special === "nan") {
    throw new UsageFailure(`invalid ${quote("not-a-number")} argument: ${quote(text)}`);
  }
  const decimal = /^\s*\+?(-?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(text);
  if (!decimal) return { text, value, precision: /[.p]/.test(text) ? undefined : 0, width: 0 };
  const [, sign = "", whole = "", fraction = ""] = decimal;
  const exponent = Number(decimal[4] ?? 0);
  const width = sign.length + Math.max(1, whole.length) + Math.max(0, exponent);
  return { text, value, precision: Math.max(0, fraction.length - exponent), width };
}

/** How each number is printed. */
export interface Format {
  readonly prefix: string;
  readonly conversion: Conversion;
  readonly suffix: string;
}

export function parseFormat(format: string): Format {
  const reject = (fault: string): never => {
    throw new Failure(`format ${quote(format)} ${fault}`);
  };
  const start = format.replaceAll("%%", "  ").indexOf("%");
  if (start < 0) reject("has no % directive");
  const written = /^%[-+#0 ']*\d*(?:\.\d*)?L?(.?)/s.exec(format.slice(start))![1]!;
  if (written === "") reject("ends in %");
  if (!"efgaEFGA".includes(written)) reject(`has unknown %${written} directive`);
  const { flags, width, precision, letter, end } = readConversion(format, start);
  if (format.slice(end).replaceAll("%%", "").includes("%")) reject("has too many % directives");
  return {
    prefix: format.slice(0, start).replaceAll("%%", "%"),
    conversion: { flags, width: Number(width), precision: precision === "*" ? undefined : precision, letter },
    suffix: format.slice(end).replaceAll("%%", "%"),
  };
}

/** As many decimals as the first number or the step was written with. */
export function defaultFormat(first: Operand, step: Operand, last: Operand, equalWidth: boolean): Format {
  if (first.precision === undefined || step.precision === undefined || last.precision === undefined) {
    return { prefix: "", conversion: { flags: "", width: 0, precision: undefined, letter: "g" }, suffix: "" };
  }
  const precision = Math.max(first.precision, step.precision);
  const width = equalWidth ? Math.max(first.width, last.width) + (precision > 0 ? precision + 1 : 0) : 0;
  return { prefix: "", conversion: { flags: "0", width, precision, letter: "f" }, suffix: "" };
}
