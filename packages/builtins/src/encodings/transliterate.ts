/** What Unicode's decompositions do not give: some characters, and then what each of them becomes. */
const spellings: ReadonlyMap<string, string> = new Map(
  `‘’‛′ʼ' “”„‟" ‚, ‐‑‒–−\u00ad- —―-- «<< »>> ‹< ›> •◦o ·. ×x ÷⁄∕/ ±+- ¡! ¦│| ©(C) ®(R) ™(TM) €EUR £GBP ¥JPY ¢c →-> ←<- ↔<-> ⇒=> ≤<= ≥>= ≠!= ─- ´' µu ßss æae ÆAE œoe ŒOE øo ØO łl ŁL đðd ĐÐD þth ÞTH ıi ħh ĦH`
    .split(" ")
    .flatMap((entry) => {
      const start = entry.search(/[!-~]/);
      return Array.from(entry.slice(0, start), (character) => [character, entry.slice(start)] as const);
    }),
);

/** A stand-in for a character in ASCII, as `//TRANSLIT` gives, or `?`. */
export function transliterate(character: string): string {
  if (/[\u0300-\u036f\u200b\u2060\ufeff]/.test(character)) return "";
  const plain = character.normalize("NFKD").replace(/\p{M}/gu, "");
  const spelling = spellings.get(character) ?? (plain.includes("⁄") ? ` ${plain.replace("⁄", "/")} ` : plain);
  return /^(?:[!-~]|\p{Zs})+$/u.test(spelling) && (spelling !== " " || /\p{Zs}/u.test(character)) ? spelling : "?";
}
