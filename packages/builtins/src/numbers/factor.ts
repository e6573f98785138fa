import { type Budget, type Process, type Task, turn } from "@x/kernel";
import { defineUtility, eachField, eachInput, flag, LineReader, quote, warn } from "@x/utility";
import { ByteBuilder } from "../text/byte-builder.ts";

const maxDigits = 10_000;
const trialLimit = 1000n;
/** With these witnesses, the Miller-Rabin test is proven right below 3 × 10^24. */
const witnesses = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n];

export const factor = defineUtility({
  name: "factor",
  summary: "print the prime factors of numbers",
  usage: "[OPTION] [NUMBER]...",
  options: { exponents: flag("-h, --exponents", "show a repeated factor as p^e") },
  *run(process, { exponents }, operands) {
    if (operands.length > 0) return yield* printFactors(process, operands, exponents);
    return yield* eachInput(process, [], function* (input) {
      const reader = new LineReader(process, input);
      let status = 0;
      for (let text = yield* reader.text(); text; text = yield* reader.text()) {
        status |= yield* printFactors(process, wordsOf(text), exponents);
      }
      return status;
    });
  },
});

function* wordsOf(text: string): Iterable<string> {
  for (const word of eachField(text, /[ \t\n]+/g)) if (word !== "") yield word;
}

function* printFactors(process: Process, words: Iterable<string>, exponents: boolean): Task<number> {
  const output = new ByteBuilder();
  let status = 0;
  for (const word of words) {
    if (!/^ *\+?\d+$/.test(word) || word.length > maxDigits) {
      yield* process.stdout.write(output.take());
      yield* warn(
        process,
        `${quote(word)} is ${word.length > maxDigits ? "too large" : "not a valid positive integer"}`,
      );
      status = 1;
      continue;
    }
    const { budget } = process;
    const number = word.length < 9 ? Number(word) : BigInt(word);
    // A large number may take long, so what came before it is printed first.
    if (typeof number === "bigint" || output.isFull) yield* process.stdout.write(output.take());
    const primes =
      typeof number === "number"
        ? factorizeSmall(number)
        : yield* factorize(budget, number, 4 + ((word.length ** 2) >> 8));
    describe(number, primes, exponents, output);
    if (budget.tick(32)) yield turn;
  }
  yield* process.stdout.write(output.take());
  return status;
}

function describe(
  number: number | bigint,
  primes: readonly (number | bigint)[],
  exponents: boolean,
  output: ByteBuilder,
): void {
  const print = (value: number | bigint, before: string): void => {
    output.appendAscii(before);
    if (typeof value === "number") output.appendNumber(value, 0);
    else output.appendAscii(`${value}`);
  };
  print(number, "");
  output.appendAscii(":");
  for (let index = 0; index < primes.length; ) {
    const count = exponents ? primes.lastIndexOf(primes[index]!) - index + 1 : 1;
    print(primes[index]!, " ");
    if (count > 1) print(count, "^");
    index += count;
  }
  output.appendAscii("\n");
}

/** The odd primes below 10,000. Each is followed by its inverse modulo 2³², and by the most times that it fits in 2³². */
let smallPrimes: Int32Array | undefined;

function listSmallPrimes(): Int32Array {
  const isComposite = new Uint8Array(10_000);
  const entries: number[] = [];
  for (let prime = 3; prime < isComposite.length; prime += 2) {
    if (isComposite[prime]) continue;
    for (let multiple = prime * prime; multiple < isComposite.length; multiple += prime) isComposite[multiple] = 1;
    let inverse = prime;
    while (Math.imul(inverse, prime) !== 1) inverse = Math.imul(inverse, 2 - Math.imul(prime, inverse));
    entries.push(prime, inverse, 2 ** 32 / prime);
  }
  return Int32Array.from(entries);
}

/** For a number below 10⁸. Multiplying by a prime's inverse gives the quotient if there is one, and else a greater number. */
function factorizeSmall(number: number): number[] {
  smallPrimes ??= listSmallPrimes();
  const table = smallPrimes;
  const primes: number[] = [];
  let rest = number | 0;
  for (; rest > 1 && (rest & 1) === 0; rest >>= 1) primes.push(2);
  for (let at = 0; at < table.length && table[at]! * table[at]! <= rest; ) {
    const quotient = Math.imul(rest, table[at + 1]!);
    if (quotient >>> 0 > table[at + 2]! >>> 0) at += 3;
    else {
      primes.push(table[at]!);
      rest = quotient;
    }
  }
  if (rest > 1) primes.push(rest);
  return primes;
}

/** `cost` is what one modular product pays. */
function* factorize(budget: Budget, number: bigint, cost: number): Task<bigint[]> {
  const primes: bigint[] = [];
  let rest = number;
  for (let divisor = 2n; divisor < trialLimit && divisor * divisor <= rest; ) {
    if (budget.tick(1 + (cost >> 8))) yield turn;
    if (rest % divisor === 0n) {
      primes.push(divisor);
      rest /= divisor;
    } else divisor += divisor === 2n ? 1n : 2n;
  }
  const pending = rest > 1n ? [rest] : [];
  for (let part = pending.pop(); part; part = pending.pop()) {
    if (part < trialLimit ** 2n || (yield* isPrime(budget, part, cost))) primes.push(part);
    else {
      const divisor = yield* findDivisor(budget, part, cost);
      pending.push(divisor, part / divisor);
    }
  }
  return primes.sort((one, other) => Number(one - other));
}

function* isPrime(budget: Budget, number: bigint, cost: number): Task<boolean> {
  const bits = (number - 1n).toString(2);
  for (const witness of witnesses) {
    let value = 1n;
    for (const bit of bits) {
      if (budget.tick(cost)) yield turn;
      const square = (value * value) % number;
      if (square === 1n && value !== 1n && value !== number - 1n) return false;
      value = bit === "1" ? (square * witness) % number : square;
    }
    if (value !== 1n) return false;
  }
  return true;
}

/** Pollard's rho method. Differences are multiplied together, so that one `gcd` serves a batch of them. */
function* findDivisor(budget: Budget, number: bigint, cost: number): Task<bigint> {
  for (let increment = 1n, batch = 64; ; increment++, batch = Math.ceil(batch / 4)) {
    const next = (value: bigint): bigint => (value * value + increment) % number;
    let [slow, fast, divisor] = [2n, 2n, 1n];
    while (divisor === 1n) {
      let product = 1n;
      for (let step = 0; step < batch; step++) {
        if (budget.tick(4 * cost)) yield turn;
        slow = next(slow);
        fast = next(next(fast));
        product = (product * (slow - fast + number)) % number;
      }
      divisor = greatestCommonDivisor(number, product);
    }
    if (divisor !== number) return divisor;
  }
}

function greatestCommonDivisor(one: bigint, other: bigint): bigint {
  let [larger, smaller] = [one, other];
  while (smaller > 0n) [larger, smaller] = [smaller, larger % smaller];
  return larger;
}
