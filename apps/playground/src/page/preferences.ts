type Name = "history" | "policy" | "theme";

const keyOf = (name: Name): string => `nacre-playground:${name}`;

// A browser may refuse storage. The session then says so, and these need not say it again.

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` forgets. */
export function remember(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), value);
  } catch {}
}
