import type { Kind, Token, Unit } from "./parse-tokens.ts";

/** What a date string says, before it is set against a clock and a zone. */
export interface Items {
  year?: number;
  date?: { readonly month: number; readonly day: number };
  time?: { readonly hour: number; readonly minute: number; readonly second: number; readonly nanoseconds: number };
  weekday?: { readonly day: number; readonly ordinal: number };
  /** Seconds east of UTC. A `local` zone is a name of the current one, which must then have that offset. */
  zone?: { readonly offset: number; readonly local?: boolean };
  shift?: Record<Unit | "nanoseconds", number>;
}

/** Reads the items, which may come in any order. Gives `undefined` if one is malformed or said twice. */
export function readItems(tokens: readonly Token[]): Items | undefined {
  const reader = new ItemReader(tokens);
  while (reader.valid && !reader.atEnd) reader.readItem();
  return reader.valid ? reader.items : undefined;
}

class ItemReader {
  readonly items: Items = {};
  valid = true;
  readonly #tokens: readonly Token[];
  #position = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get atEnd(): boolean {
    return this.#position >= this.#tokens.length;
  }

  readItem(): void {
    if (this.#readShift()) return;
    const token = this.#tokens[this.#position++]!;
    switch (token.kind) {
      case "unsigned":
        this.#afterNumber(token);
        break;
      case "month":
        this.#afterMonth(token.value);
        break;
      case "weekday":
        this.#take(",");
        this.#set("weekday", { day: token.value, ordinal: 0 });
        break;
      case "ordinal":
        this.#set("weekday", { day: this.#expect("weekday").value, ordinal: token.value });
        break;
      case "dayShift":
        this.#shift("days", token.value);
        break;
      case "zone":
      case "T":
        this.#afterZone(token);
        break;
      case "summerZone":
        this.#set("zone", { offset: token.value });
        break;
      case "localZone":
        this.#set("zone", { offset: token.value + (this.#take("dst") ? 3600 : 0), local: true });
        break;
      default:
        this.valid &&= token.kind === "J";
    }
  }

  #sees(...kinds: Kind[]): boolean {
    return kinds.every((kind, ahead) => this.#tokens[this.#position + ahead]?.kind === kind);
  }

  #take(kind: Kind): Token | undefined {
    return this.#sees(kind) ? this.#tokens[this.#position++] : undefined;
  }

  #expect(kind: Kind): Token {
    const token = this.#take(kind);
    this.valid &&= token !== undefined;
    return token ?? { kind, value: 0 };
  }

  #set<Key extends keyof Items>(key: Key, value: Items[Key]): void {
    this.valid &&= this.items[key] === undefined;
    this.items[key] = value;
  }

  #setYear({ value, digits }: Pick<Token, "value" | "digits">): void {
    const year = Math.abs(value);
    this.items.year = digits === 2 ? year + (year < 69 ? 2000 : 1900) : year;
  }

  #setDate(month: number, day: number, year?: Token): void {
    this.#set("date", { month, day });
    if (year) this.#setYear(year);
  }

  #shift(unit: Unit | "nanoseconds", amount: number): void {
    this.items.shift ??= { years: 0, months: 0, days: 0, seconds: 0, nanoseconds: 0 };
    this.items.shift[unit] += amount;
  }

  /** `3 days`, `next week`, `-1.5 seconds`, `hour ago`. */
  #readShift(allowsAgo = true): boolean {
    const counted = this.#tokens[this.#position + 1]?.kind === "unit" && isCount(this.#tokens[this.#position]!);
    if (!counted && !this.#sees("unit")) return false;
    const count = counted ? this.#tokens[this.#position++] : undefined;
    const { unit, value: size } = this.#expect("unit");
    const direction = (allowsAgo ? this.#take("ago")?.value : undefined) ?? 1;
    this.#shift(unit!, direction * size * (count?.value ?? 1));
    if (count?.nanoseconds === undefined) return true;
    this.valid &&= unit === "seconds" && size === 1;
    this.#shift("nanoseconds", direction * count.nanoseconds);
    return true;
  }

  #afterNumber(number: Token): void {
    if (this.#sees("signed", "unit")) {
      this.#loneNumber(number);
      this.#readShift(false);
    } else if (this.#sees("signed", "signed")) {
      this.#setDate(-this.#expect("signed").value, -this.#expect("signed").value, number);
      if (this.#take("T")) this.#afterHour(this.#expect("unsigned").value, true);
    } else if (this.#sees(":") || this.#sees("meridian") || this.#sees("signed")) this.#afterHour(number.value, false);
    else if (this.#take("/")) this.#afterSlash(number);
    else if (this.#sees("month")) {
      this.#setDate(this.#expect("month").value, number.value, this.#take("signed") ?? this.#take("unsigned"));
    } else if (this.#sees("weekday"))
      this.#set("weekday", { day: this.#expect("weekday").value, ordinal: number.value });
    else this.#loneNumber(number);
  }

  #afterSlash(first: Token): void {
    const second = this.#expect("unsigned");
    const third = this.#take("/") && this.#expect("unsigned");
    if (third && first.digits! >= 4) this.#setDate(second.value, third.value, first);
    else this.#setDate(first.value, second.value, third);
  }

  #afterMonth(month: number): void {
    if (this.#sees("signed")) this.#setDate(month, -this.#expect("signed").value, this.#expect("signed"));
    else this.#setDate(month, this.#expect("unsigned").value, this.#take(",") && this.#expect("unsigned"));
  }

  /** A signed number after a time is always its zone, even in `12:00 +1 day`. */
  #afterHour(hour: number, iso: boolean): void {
    const minute = this.#take(":") && this.#expect("unsigned");
    const second = minute && this.#take(":") && (this.#take("unsignedDecimal") ?? this.#expect("unsigned"));
    const meridian = iso ? undefined : this.#take("meridian");
    if (meridian) this.valid &&= hour >= 1 && hour <= 12;
    else if (!minute || this.#sees("signed")) this.#set("zone", { offset: this.#readOffset() });
    this.#set("time", {
      hour: meridian ? (hour % 12) + meridian.value : hour,
      minute: minute?.value ?? 0,
      second: second?.value ?? 0,
      nanoseconds: second?.nanoseconds ?? 0,
    });
  }

  #afterZone({ kind, value }: Token): void {
    let offset = value;
    if (this.#sees("signed", "unit")) this.#readShift(false);
    else if (kind === "zone" && this.#sees("signed")) offset += this.#readOffset();
    else if (kind === "zone" && this.#take("dst")) offset += 3600;
    this.#set("zone", { offset });
  }

  /** `+5`, `-0330` or `+05:30`, in seconds. */
  #readOffset(): number {
    const { value, digits = 0, negative } = this.#expect("signed");
    const size = Math.abs(value);
    let minutes = digits <= 2 ? size * 60 : Math.floor(size / 100) * 60 + (size % 100);
    if (this.#take(":")) minutes = size * 60 + this.#expect("unsigned").value;
    this.valid &&= minutes <= 24 * 60;
    return (negative ? -60 : 60) * minutes;
  }

  /** A number alone is the year that a date lacks, or else `YYYYMMDD`, `HHMM` or an hour. */
  #loneNumber({ value, digits = 0 }: Token): void {
    const { date, year, time, shift } = this.items;
    if (date && year === undefined && !shift && (time || digits > 2)) this.#setYear({ value, digits });
    else if (digits > 4) {
      this.#setDate(Math.floor(value / 100) % 100, value % 100);
      this.#setYear({ value: Math.floor(value / 10_000), digits: digits - 4 });
    } else {
      const clock = digits <= 2 ? value * 100 : value;
      this.#set("time", { hour: Math.floor(clock / 100), minute: clock % 100, second: 0, nanoseconds: 0 });
    }
  }
}

function isCount({ kind }: Token): boolean {
  return ["unsigned", "signed", "unsignedDecimal", "signedDecimal", "ordinal"].includes(kind);
}
