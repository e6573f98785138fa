const powersOfTen = Array.from({ length: 77 }, (_, exponent) => 10n ** BigInt(exponent));

/** Ten to a power, if that is small. */
export function smallPowerOfTen(exponent: number): bigint | undefined {
  return exponent < powersOfTen.length ? powersOfTen[exponent] : undefined;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
