/** Lays digits out as `%!g` does, which always shows that the number is a real. */
function layOut(exponential: string): string {
  const [digits = "", power] = exponential.split("e");
  const exponent = Number(power);
  const withPoint = (number: number): string => (Number.isInteger(number) ? `${number}.0` : `${number}`);
  if (exponent >= -4 && exponent < 15) return withPoint(Number(exponential));
  const mantissa = digits.includes(".") ? digits.replace(/(?<=\d)0+$/, "") : `${digits}.0`;
  return `${mantissa}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** Fifteen digits, for people. */
export function showReal(number: number): string {
  if (!Number.isFinite(number)) return number > 0 ? "Inf" : "-Inf";
  return layOut(number.toExponential(14));
}

/** The fewest digits that read back as the same number. */
export function realLiteral(number: number): string {
  if (!Number.isFinite(number)) return number > 0 ? "1e999" : "-1e999";
  return layOut(number.toExponential());
}
