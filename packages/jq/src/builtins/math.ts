import { type Builtins, type Native, pure } from "../engine/library.ts";
import { compare } from "../values/compare.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { absolute } from "../values/numbers.ts";
import { isNumber, toDouble, type Value } from "../values/value.ts";
import { erf, erfc, frexp, gamma, logGamma, nextAfter, remainder, roundHalfEven, scale } from "./special-functions.ts";

function operand(value: Value): number {
  return isNumber(value) ? toDouble(value) : raiseAbout(value, "number required");
}

const sharedWithJavaScript =
  "floor ceil trunc sqrt cbrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh";
const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);

const ofInput: Record<string, (x: number) => Value> = {
  ...Object.fromEntries(sharedWithJavaScript.split(" ").map((name) => [name, Math[name as "floor"]])),
  fabs: Math.abs,
  round: (x) => Math.sign(x) * Math.round(Math.abs(x)),
  rint: roundHalfEven,
  nearbyint: roundHalfEven,
  exp2: (x) => 2 ** x,
  exp10: (x) => (Number.isSafeInteger(x) ? Number(`1e${x}`) : 10 ** x),
  frexp,
  modf: (x) => [Number.isFinite(x) ? x % 1 : 0, Math.trunc(x)],
  significand: (x) => 2 * frexp(x)[0],
  logb: (x) => (x === 0 || !Number.isFinite(x) ? Math.log(Math.abs(x)) : frexp(x)[1] - 1),
  tgamma: gamma,
  gamma: logGamma,
  lgamma: logGamma,
  lgamma_r: (x) => [logGamma(x), gamma(x) < 0 ? -1 : 1],
  erf,
  erfc,
};

const ofTwo: Record<string, (x: number, y: number) => number> = {
  pow: (x, y) => (x === 1 ? 1 : x ** y),
  atan2: Math.atan2,
  hypot: Math.hypot,
  fmod: (x, y) => x % y,
  fmin: (x, y) => (x < y || Number.isNaN(y) ? x : y),
  fmax: (x, y) => (x > y || Number.isNaN(y) ? x : y),
  fdim: (x, y) => Math.max(x - y, 0),
  copysign: (x, y) => (isNegative(y) ? -Math.abs(x) : Math.abs(x)),
  drem: remainder,
  remainder,
  ldexp: scale,
  scalb: scale,
  scalbln: scale,
  nextafter: nextAfter,
  nexttoward: nextAfter,
};

const besselFunctions = ["j0/0", "j1/0", "y0/0", "y1/0", "jn/2", "yn/2"];

function predicate(test: (x: number) => boolean): Native {
  return pure((input) => isNumber(input) && test(toDouble(input)));
}

export const mathBuiltins: Builtins = {
  ...Object.fromEntries([
    ...Object.entries(ofInput).map(([name, compute]) => [`${name}/0`, pure((x) => compute(operand(x)))]),
    ...Object.entries(ofTwo).map(([name, compute]) => [
      `${name}/2`,
      pure((_input, _budget, x, y) => compute(operand(x), operand(y))),
    ]),
    ...besselFunctions.map((signature) => [signature, pure(() => raise(`${signature} is not supported`))]),
  ]),
  "fma/3": pure((_input, _budget, x, y, z) => operand(x) * operand(y) + operand(z)),
  "abs/0": pure((input, budget) => {
    if (isNumber(input)) return toDouble(input) < 0 ? absolute(input) : input;
    return compare(input, 0, budget) < 0 ? raiseAbout(input, "cannot be negated") : input;
  }),
  "infinite/0": pure(() => Number.POSITIVE_INFINITY),
  "nan/0": pure(() => Number.NaN),
  "isnan/0": predicate(Number.isNaN),
  "isinfinite/0": predicate((x) => Math.abs(x) === Number.POSITIVE_INFINITY),
  "isfinite/0": predicate((x) => Math.abs(x) !== Number.POSITIVE_INFINITY),
  "isnormal/0": predicate((x) => Number.isFinite(x) && Math.abs(x) >= 2 ** -1022),
  "have_decnum/0": pure(() => true),
  "have_literal_numbers/0": pure(() => true),
};
