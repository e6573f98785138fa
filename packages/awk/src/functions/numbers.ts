import { Failure } from "@x/utility";
import { toNumber, type Value } from "../runtime/values.ts";
import type { Builtin } from "./call-site.ts";

function unary(operate: (number: number) => number, { warnsIfNegative = false } = {}): Builtin {
  return (site, machine) => {
    const argument = site.number();
    return () => {
      const number = argument();
      if (warnsIfNegative && number < 0)
        machine.warn(`${site.call.text}: received negative argument ${machine.text(number)}`);
      return operate(number);
    };
  };
}

/** Like gawk, drops the leading bits that a double could not hold along with the lowest set one. */
function fromBits(bits: bigint): number {
  const word = BigInt.asUintN(64, bits);
  const lowest = word & -word;
  return word === 0n ? 0 : Number(BigInt.asUintN(53, word / lowest) * lowest);
}

function bitwise(combine: (left: bigint, right: bigint) => bigint, finish = (bits: bigint) => bits): Builtin {
  return (site) => {
    const args = site.rest();
    const toBits = (value: Value): bigint => {
      const number = toNumber(value);
      if (number < 0) throw new Failure(`${site.call.text}: negative value ${number} is not allowed`);
      return number < 2 ** 64 ? BigInt(Math.trunc(number)) : 0n;
    };
    return () => fromBits(finish(args().map(toBits).reduce(combine)));
  };
}

export const numberFunctions = {
  int: unary(Math.trunc),
  sin: unary(Math.sin),
  cos: unary(Math.cos),
  exp: unary(Math.exp),
  log: unary(Math.log, { warnsIfNegative: true }),
  sqrt: unary(Math.sqrt, { warnsIfNegative: true }),
  and: bitwise((left, right) => left & right),
  or: bitwise((left, right) => left | right),
  xor: bitwise((left, right) => left ^ right),
  lshift: bitwise((bits, count) => (count < 64n ? bits << count : 0n)),
  rshift: bitwise((bits, count) => (count < 64n ? bits >> count : 0n)),
  compl: bitwise(
    (bits) => bits,
    (bits) => ~bits,
  ),
  atan2(site) {
    const [y, x] = [site.number(), site.number()];
    return () => Math.atan2(y(), x());
  },
  /** A counter, scrambled by the finaliser of MurmurHash3. */
  rand: (_site, machine) => () => {
    machine.randomState = (machine.randomState + 0x9e3779b9) | 0;
    let bits = Math.imul(machine.randomState ^ (machine.randomState >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  },
  srand(site, machine) {
    const seed = site.next ? site.number() : () => machine.process.now() / 1000;
    return () => {
      const previous = machine.seed;
      machine.seed = Math.trunc(seed());
      machine.randomState = machine.seed | 0;
      return previous;
    };
  },
  strtonum(site, machine) {
    const argument = site.value();
    return () => {
      const value = argument();
      if (typeof value === "number") return value;
      const [, hex, octal] = /^\s*(?:(0[xX][\da-fA-F]+)|(0[0-7]+)(?![\d.eE]))/.exec(machine.text(value)) ?? [];
      return hex ? Number(hex) : octal ? Number.parseInt(octal, 8) : toNumber(value);
    };
  },
} satisfies Record<string, Builtin>;
