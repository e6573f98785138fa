/** The functions of C's maths library that JavaScript lacks. The transcendental ones are good to about 13 digits. */

export function roundHalfEven(x: number): number {
  const rounded = Math.round(x);
  return Math.abs(x % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** In steps, since the power of two alone may be out of range. */
export function scale(x: number, exponent: number): number {
  const power = Math.max(Math.min(Math.trunc(exponent), 2046), -2148);
  const half = Math.trunc(power / 2);
  return x * 2 ** half * 2 ** (power - half);
}

export function frexp(x: number): [fraction: number, exponent: number] {
  if (x === 0 || !Number.isFinite(x)) return [x, 0];
  let exponent = Math.floor(Math.log2(Math.abs(x))) + 1;
  if (Math.abs(scale(x, -exponent)) < 0.5) exponent--;
  if (Math.abs(scale(x, -exponent)) >= 1) exponent++;
  return [scale(x, -exponent), exponent];
}

export function nextAfter(x: number, toward: number): number {
  if (x === toward || Number.isNaN(x + toward)) return toward;
  if (x === 0) return Math.sign(toward) * Number.MIN_VALUE;
  const double = Float64Array.of(x);
  new BigInt64Array(double.buffer)[0]! += x < toward === x > 0 ? 1n : -1n;
  return double[0]!;
}

export function remainder(x: number, y: number): number {
  const reduced = x % (2 * y);
  return Number.isFinite(y) ? reduced - y * roundHalfEven(reduced / y) : reduced;
}

export function gamma(x: number): number {
  if (x === 0) return 1 / x;
  if (x < 0) return Number.isInteger(x) ? Number.NaN : Math.PI / (Math.sin(Math.PI * x) * gamma(1 - x));
  if (!Number.isInteger(x) || x > 171) return Math.exp(logGamma(x));
  let factorial = 1;
  for (let factor = 2; factor < x; factor++) factorial *= factor;
  return factorial;
}

/** Stirling's series, after moving the argument up to where it converges well. */
export function logGamma(x: number): number {
  if (Math.abs(x) === Number.POSITIVE_INFINITY || (x <= 0 && Number.isInteger(x))) return Number.POSITIVE_INFINITY;
  if (x < 0) return Math.log(Math.PI / Math.abs(Math.sin(Math.PI * x))) - logGamma(1 - x);
  if (Number.isInteger(x) && x <= 171) return Math.log(gamma(x));
  let [z, product] = [x, 1];
  while (z < 15) product *= z++;
  const series = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188].reduceRight((sum, term) => sum / (z * z) + term) / z;
  return (z - 0.5) * Math.log(z) - z + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

export function erf(x: number): number {
  if (!(Math.abs(x) < 2)) return Math.sign(x) * (1 - erfc(Math.abs(x)));
  let [sum, term] = [x, x];
  for (let n = 1; n < 60; n++) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

export function erfc(x: number): number {
  if (x < 2) return 1 - erf(x);
  let fraction = x;
  for (let n = 200; n > 0; n--) fraction = x + n / 2 / fraction;
  return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
}
