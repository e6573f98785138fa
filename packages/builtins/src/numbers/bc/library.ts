/**
 * The functions of `-l`. Each makes its argument small and sums a series with spare digits. `cut_` rounds the last of
 * those away, so that a result a hair below a round number comes out round, and then cuts to the caller's scale.
 */
export const mathLibrary = `
scale = 20

define cut_(value, places) {
  auto half
  scale = places + 7
  half = 5 / 10 ^ scale
  if (value < 0) half = -half
  scale = places
  return (value + half) / 1
}

define e(x) {
  auto places, sign, halvings, sum, term, i
  places = scale
  sign = 1
  if (x < 0) { sign = -1; x = -x }
  if (sign < 0 && x > 2.31 * (places + 8)) return 0 / 1
  scale = 0
  scale = places + 20 + (x * 0.44) / 1
  for (; x > 0.01; halvings++) { scale += 1; x /= 2 }
  for (term = 1; term != 0; term = term * x / ++i) sum += term
  while (halvings--) sum *= sum
  if (sign < 0) sum = 1 / sum
  return cut_(sum, places)
}

define l(x) {
  auto places, factor, sum, term, square, i
  places = scale
  if (x <= 0) return (1 - 10 ^ places) / 1
  scale = places + 25 + scale(x) - length(x) * (length(x) <= scale(x))
  for (factor = 2; x > 1.1 || x < 0.9; factor *= 2) x = sqrt(x)
  term = (x - 1) / (x + 1)
  square = term * term
  for (i = 1; term != 0; i += 2) { sum += term / i; term *= square }
  return cut_(factor * sum, places)
}

define arctangent_(x) {
  auto factor, sum, square, i
  for (factor = 1; x > 0.1 || x < -0.1; factor *= 2) x /= 1 + sqrt(1 + x * x)
  square = -x * x
  for (i = 1; x != 0; i += 2) { sum += x / i; x *= square }
  return factor * sum
}

define a(x) {
  auto places
  places = scale
  scale += 20
  return cut_(arctangent_(x), places)
}

define wave_(x, i) {
  auto places, working, circle, turns, sum, term
  places = scale
  working = places + 20 + length(x) - scale(x)
  scale = working
  if (x > 7 || x < -7) {
    circle = 8 * arctangent_(1)
    scale = 0
    turns = x / circle
    scale = working
    x -= turns * circle
  }
  for (term = x ^ i; term != 0; i += 2) { sum += term; term = -term * x * x / ((i + 1) * (i + 2)) }
  return cut_(sum, places)
}

define s(x) { return wave_(x, 1) }
define c(x) { return wave_(x, 0) }

define j(n, x) {
  auto places, sum, term, i
  places = scale
  scale = 0
  n /= 1
  if (n < 0) { n = -n; x = -x }
  scale = places + 20 + sqrt(x * x) / 1
  term = 1
  for (i = 1; i <= n; i++) term = term * x / (2 * i)
  for (i = 1; term != 0; i++) { sum += term; term = -term * x * x / (4 * i * (n + i)) }
  return cut_(sum, places)
}
`;
