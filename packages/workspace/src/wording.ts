/** A path as a person would type it in a command. */
export function shellWord(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function listed(names: readonly string[], most = 5): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

export function staleReads(names: readonly string[]): string {
  return `changed on disk since you read it: ${listed(names)}`;
}
