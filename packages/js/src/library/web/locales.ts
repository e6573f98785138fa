/** QuickJS has no `Intl`, and would ignore a locale or options without a word. */
export function installLocales(): void {
  for (const prototype of [Number.prototype, BigInt.prototype]) define(prototype, "toLocaleString", groupDigits);
  define(String.prototype, "localeCompare", compare);
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const) {
    define(Date.prototype, name, function (this: Date, locale?: unknown, options?: object) {
      requireDefault(name, locale, options);
      const date = `${this.getMonth() + 1}/${this.getDate()}/${this.getFullYear()}`;
      const hours = this.getHours();
      const time = `${hours % 12 || 12}${this.toISOString().slice(-11, -5)} ${hours < 12 ? "AM" : "PM"}`;
      return { toLocaleString: `${date}, ${time}`, toLocaleDateString: date, toLocaleTimeString: time }[name];
    });
  }
}

function define(prototype: object, name: string, value: unknown): void {
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

function requireDefault(method: string, locale: unknown, options: object | undefined): void {
  if ((locale === undefined || locale === "en" || locale === "en-US") && options === undefined) return;
  throw new RangeError(`${method}: there is no Intl, so only en-US with no options is supported`);
}

function groupDigits(this: number | bigint, locale?: unknown, options?: object): string {
  requireDefault("toLocaleString", locale, options);
  const value = this.valueOf();
  const [whole = "", fraction] = String(typeof value === "number" ? Number(value.toFixed(3)) : value).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

const punctuation = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

/** English order: by letter with punctuation first, then by accent, then lower case first. */
function compare(this: string, other: unknown, locale?: unknown, options?: object): number {
  requireDefault("localeCompare", locale, options);
  const left = String(this).normalize("NFD");
  const right = String(other).normalize("NFD");
  const accented = (text: string): string => text.toLowerCase();
  const plain = (text: string): string =>
    accented(text)
      .replace(/\p{M}/gu, "")
      .replace(/[\t\n\r -/:-@[-`{-~]/g, (mark) => String.fromCharCode(punctuation.indexOf(mark)));
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return order(plain(left), plain(right)) || order(accented(left), accented(right)) || order(right, left);
}
