import type { Effect, TraceEvent } from "@x/kernel";

const mask = "[redacted]";
/** A trace is bounded in bytes as well as in events. */
const maxWords = 64;
const maxWordLength = 1024;
/** A shorter value would match all over the place, and is no secret. */
const minSecretLength = 4;
const maxSecrets = 256;

const secretWord =
  "(?:secret|token|passw(?:or)?d|passphrase|credential|api[-_]?key|access[-_]?key|private[-_]?key|authorization|cookie|signature|_key\\b)";
const secretName = new RegExp(secretWord, "i");
const secretFlag = new RegExp(`^--(?:user|[\\w-]*${secretWord}[\\w-]*)$`, "i");
const secretPlaces = [
  new RegExp(`(${secretWord}[\\w-]{0,64}"?(?:=|: ?))[^&\\n]+`, "gi"),
  /(:\/\/)[^/@\s]+(?=@)/g,
  /(\bBearer )\S+/g,
];

/** Keeps secrets out of a session's trace: known values wherever they stand, and whatever stands where secrets do. */
export class Redactor {
  /** Longest first, so that one secret inside another leaves nothing over. */
  #secrets: string[];

  constructor(secrets: readonly string[] = []) {
    this.#secrets = secrets.filter(Boolean).sort((a, b) => b.length - a.length);
  }

  /** Remembers the value if the variable's name says that it is a secret. */
  learn(name: string, value: string): void {
    if (value.length < minSecretLength || !secretName.test(name) || this.#secrets.includes(value)) return;
    if (this.#secrets.length < maxSecrets)
      this.#secrets = [...this.#secrets, value].sort((a, b) => b.length - a.length);
  }

  event(event: TraceEvent): TraceEvent {
    if (event.kind === "error") return { ...event, message: this.#text(event.message) };
    if (event.kind !== "denial") return this.#effect(event);
    const { denial } = event;
    const effect = this.#effect(denial.effect);
    const command = this.#text(denial.command);
    return { ...event, denial: { ...denial, effect, command, message: this.#text(denial.message) } };
  }

  #effect<T extends Effect>(effect: T): T {
    switch (effect.kind) {
      case "command":
        return { ...effect, argv: this.#argv(effect.argv) };
      case "file":
        return { ...effect, path: this.#text(effect.path), ...(effect.from && { from: this.#text(effect.from) }) };
      case "request":
        return { ...effect, url: this.#text(effect.url) };
      default:
        return effect;
    }
  }

  #argv(argv: readonly string[]): string[] {
    const kept = argv.slice(0, maxWords);
    for (const word of kept) {
      const assignment = /^(\w{1,128})=/.exec(word);
      if (assignment && word.length <= maxWordLength) this.learn(assignment[1]!, word.slice(assignment[0].length));
    }
    const words = kept.map((word, index) => {
      const previous = kept[index - 1] ?? "";
      const follows =
        (previous.length < 64 && secretFlag.test(previous)) || (argv[0] === "curl" && /^-\w*[ub]$/.test(previous));
      return follows ? mask : this.#text(word);
    });
    return argv.length > maxWords ? [...words, `… ${argv.length - maxWords} more`] : words;
  }

  #text(text: string): string {
    // Cutting first could leave the start of a secret behind.
    let result = text.slice(0, maxWordLength + (this.#secrets[0]?.length ?? 0));
    for (const secret of this.#secrets) result = result.replaceAll(secret, mask);
    for (const place of secretPlaces) result = result.replace(place, `$1${mask}`);
    return text.length > maxWordLength ? `${result.slice(0, maxWordLength / 2)}…` : result;
  }
}
