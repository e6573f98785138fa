import type { Budget, Task } from "@x/kernel";
import { magnitude, smallPowerOfTen } from "../bigints.ts";
import {
  bitLength,
  divide,
  fromDigits,
  isSmall,
  multiply,
  power,
  RuntimeError,
  squareRoot,
  toDigits,
} from "./integers.ts";

/** `units` divided by 10 to the power of `scale`. */
export interface Decimal {
  readonly units: bigint;
  readonly scale: number;
}

export const zero: Decimal = { units: 0n, scale: 0 };
const one: Decimal = { units: 1n, scale: 0 };

export function whole(value: number | boolean): Decimal {
  return { units: BigInt(value), scale: 0 };
}

export function negate({ units, scale }: Decimal): Decimal {
  return { units: -units, scale };
}

/** bc's arithmetic: results are cut, not rounded, to a number of places that depends on `scale`. */
export class Arithmetic {
  scale = 0;
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  *rescale(number: Decimal, scale: number): Task<Decimal> {
    if (scale === number.scale) return number;
    const places = Math.abs(scale - number.scale);
    const factor = smallPowerOfTen(places) ?? (yield* power(this.#budget, 10n, places));
    const grows = scale > number.scale;
    if (isSmall(number.units) && isSmall(factor))
      return { units: grows ? number.units * factor : number.units / factor, scale };
    const units = yield* grows ? this.#product(number.units, factor) : this.#quotient(number.units, factor);
    return { units, scale };
  }

  *toInteger(number: Decimal): Task<number> {
    return Number((yield* this.rescale(number, 0)).units);
  }

  *add(left: Decimal, right: Decimal): Task<Decimal> {
    const scale = Math.max(left.scale, right.scale);
    const first = left.scale === scale ? left : yield* this.rescale(left, scale);
    const second = right.scale === scale ? right : yield* this.rescale(right, scale);
    if (!isSmall(first.units) || !isSmall(second.units))
      this.#budget.charge((bitLength(first.units) + bitLength(second.units)) >> 7);
    return { units: first.units + second.units, scale };
  }

  *multiply(left: Decimal, right: Decimal): Task<Decimal> {
    const areSmall = isSmall(left.units) && isSmall(right.units);
    const units = areSmall ? left.units * right.units : yield* this.#product(left.units, right.units);
    const exact = { units, scale: left.scale + right.scale };
    const scale = Math.max(this.scale, left.scale, right.scale);
    return exact.scale <= scale ? exact : yield* this.rescale(exact, scale);
  }

  *divide(left: Decimal, right: Decimal): Task<Decimal> {
    if (right.units === 0n) throw new RuntimeError("Divide by zero");
    const { units } = yield* this.rescale(left, this.scale + right.scale);
    return {
      units: isSmall(units) ? units / right.units : yield* this.#quotient(units, right.units),
      scale: this.scale,
    };
  }

  *remainder(left: Decimal, right: Decimal): Task<Decimal> {
    if (right.units === 0n) throw new RuntimeError("Modulo by zero");
    const { units, scale } = yield* this.divide(left, right);
    return yield* this.add(left, { units: -(yield* this.#product(units, right.units)), scale: scale + right.scale });
  }

  *raise(base: Decimal, exponent: number): Task<Decimal> {
    const count = Math.abs(exponent);
    if (!Number.isSafeInteger(count)) throw new RuntimeError("exponent too large in raise");
    const units = yield* power(this.#budget, magnitude(base.units), count);
    const exact = { units: base.units < 0n && count % 2 === 1 ? -units : units, scale: base.scale * count };
    if (exponent < 0) return yield* this.divide(one, exact);
    return yield* this.rescale(exact, Math.min(exact.scale, Math.max(this.scale, base.scale)));
  }

  *squareRoot(number: Decimal): Task<Decimal> {
    if (number.units < 0n) throw new RuntimeError("Square root of a negative number");
    if (number.units === 0n) return zero;
    if ((yield* this.add(number, negate(one))).units === 0n) return one;
    const scale = Math.max(this.scale, number.scale);
    return { units: yield* squareRoot(this.#budget, (yield* this.rescale(number, 2 * scale)).units), scale };
  }

  *length({ units, scale }: Decimal): Task<number> {
    return Math.max(scale, (yield* toDigits(this.#budget, magnitude(units), 10)).length);
  }

  /** A lone digit has its own value in any base, so that `ibase=A` always works. */
  *parse(text: string, base: number): Task<Decimal> {
    const point = text.indexOf(".");
    const integer = point < 0 ? text : text.slice(0, point);
    const fraction = point < 0 ? "" : text.slice(point + 1);
    if (integer.length === 1 && fraction === "") return whole(Number.parseInt(integer, 36));
    const scale = fraction.length;
    if (base === 10 && /^\d{0,7}(?:\.\d{0,8})?$/.test(text))
      return { units: BigInt(Number(integer + fraction)), scale };
    const digits = yield* fromDigits(this.#budget, integer + fraction, base);
    if (base === 10) return { units: digits, scale };
    const { units } = yield* this.rescale({ units: digits, scale: 0 }, scale);
    return { units: yield* this.#quotient(units, yield* power(this.#budget, BigInt(base), scale)), scale };
  }

  *format({ units, scale }: Decimal, base: number): Task<string> {
    const budget = this.#budget;
    if (units === 0n) return "0";
    const sign = units < 0n ? "-" : "";
    budget.require("maxStringSize", scale);
    if (base === 10) {
      const digits = yield* toDigits(budget, magnitude(units), base, scale);
      return scale === 0 ? sign + digits : `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
    }
    const unit = yield* power(budget, 10n, scale);
    const [integer, fraction] = yield* divide(budget, magnitude(units), unit);
    const leading = integer > 0n ? yield* toDigits(budget, integer, base) : "";
    if (scale === 0) return sign + leading;
    const places = Math.ceil(scale / Math.log10(base) - 1e-9);
    const digits = yield* this.#quotient(
      yield* multiply(budget, fraction, yield* power(budget, BigInt(base), places)),
      unit,
    );
    return `${sign}${leading}.${(yield* toDigits(budget, digits, base, places)).trimStart()}`;
  }

  *#product(left: bigint, right: bigint): Task<bigint> {
    const units = yield* multiply(this.#budget, magnitude(left), magnitude(right));
    return left < 0n === right < 0n ? units : -units;
  }

  *#quotient(left: bigint, right: bigint): Task<bigint> {
    const [units] = yield* divide(this.#budget, magnitude(left), magnitude(right));
    return left < 0n === right < 0n ? units : -units;
  }
}
