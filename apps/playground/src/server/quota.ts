import { Refusal } from "./request.ts";

const windowMs = 60_000;
const perClient = 10;
const inAll = 60;
const atOnce = 4;

/** Bounds how many questions are answered: in a minute, for each client and in all, and at one time. */
export class Quota {
  #recent: { readonly client: string; readonly time: number }[] = [];
  #underWay = 0;

  async spend(client: string, work: () => Promise<void>, now = performance.now()): Promise<void> {
    this.#recent = this.#recent.filter(({ time }) => time > now - windowMs);
    const own = this.#recent.filter((entry) => entry.client === client);
    const oldest = own.length >= perClient ? own[0] : this.#recent.length >= inAll ? this.#recent[0] : undefined;
    if (oldest) throw tooMany("in the last minute", Math.ceil((oldest.time + windowMs - now) / 1000));
    if (this.#underWay >= atOnce) throw tooMany("at once", 5);
    this.#recent.push({ client, time: now });
    this.#underWay++;
    try {
      await work();
    } finally {
      this.#underWay--;
    }
  }
}

function tooMany(when: string, seconds: number): Refusal {
  return new Refusal(429, `too many questions ${when}; ask again in ${seconds} s`, { "retry-after": `${seconds}` });
}
