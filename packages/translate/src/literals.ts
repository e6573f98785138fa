import { type Assignment, isName, knownWord, type Word, type WordPart } from "@x/parser";

/** The only way by which a script's text enters a module. The literal is also safe inside an HTML `<script>`. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(/<(?=[!/]|script)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/gi, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** The JavaScript for a word that is always one field, made only of text and plain variables. */
export function argumentFor(word: Word | Assignment, splits = true): string | undefined {
  if (word.type === "Assignment") return undefined;
  const { value } = knownWord(word);
  if (value !== undefined) return stringLiteral(value);
  const pieces: string[] = [];
  for (const part of word.parts) {
    const quoted = part.type === "DoubleQuoted";
    for (const inner of quoted ? part.parts : [part]) {
      const piece = pieceFor(inner, quoted, splits);
      if (piece === undefined) return undefined;
      pieces.push(piece);
    }
  }
  return pieces.length === 1 ? pieces[0] : `[${pieces.join(", ")}]`;
}

function pieceFor(part: WordPart, quoted: boolean, splits: boolean): string | undefined {
  if (part.type === "Literal" && !quoted && /[*?[{~(]/.test(part.value)) return undefined;
  if ("value" in part) return stringLiteral(part.value);
  if (part.type !== "Parameter" || (splits && !quoted)) return undefined;
  if (part.indirect || part.subscript || part.operation) return undefined;
  // Bash words the error for an unset `$1` and `${1}` differently, so only names and what is always set are taken.
  return isName(part.name) || "?#".includes(part.name) ? `sh.variable(${stringLiteral(part.name)})` : undefined;
}
