/** What a structured clone cannot carry, or would strip of its fields. */
export type Link =
  | { readonly kind: "function"; readonly id: number }
  | { readonly kind: "signal"; readonly id: number; readonly aborted: boolean }
  | { readonly kind: "error"; readonly fields: { readonly name: string; readonly message: string } };

/** A clone keeps identity, so a link is known by its being in `links`, and no data can pass for one. */
export interface Parcel {
  readonly value: unknown;
  readonly links: ReadonlySet<unknown>;
}

export type Callable = (...args: unknown[]) => unknown;

export interface Exporter {
  function(callable: Callable): number;
  signal(signal: AbortSignal): number;
}

export interface Importer {
  function(id: number): Callable;
  signal(id: number, aborted: boolean): AbortSignal;
}

export function pack(root: unknown, exporter: Exporter): Parcel {
  const links = new Set<Link>();
  const visit = (value: unknown): unknown => {
    const link = linkTo(value, exporter);
    if (link) links.add(link);
    // A view would take its whole buffer along.
    return link ?? (value instanceof Uint8Array ? value.slice() : mapChildren(value, visit));
  };
  return { value: visit(root), links };
}

export function unpack({ value: root, links }: Parcel, importer: Importer): unknown {
  const visit = (value: unknown): unknown =>
    links.has(value) ? follow(value as Link, importer) : mapChildren(value, visit);
  return links.size === 0 ? root : visit(root);
}

function linkTo(value: unknown, exporter: Exporter): Link | undefined {
  if (typeof value === "function") return { kind: "function", id: exporter.function(value as Callable) };
  if (value instanceof AbortSignal) return { kind: "signal", id: exporter.signal(value), aborted: value.aborted };
  if (value instanceof Error) return { kind: "error", fields: { ...value, name: value.name, message: value.message } };
  return undefined;
}

function follow(link: Link, importer: Importer): unknown {
  switch (link.kind) {
    case "function":
      return importer.function(link.id);
    case "signal":
      return importer.signal(link.id, link.aborted);
    case "error":
      return Object.assign(new (link.fields.name === "TypeError" ? TypeError : Error)(), link.fields);
  }
}

function mapChildren(value: unknown, visit: (child: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(visit);
  if (typeof value !== "object" || value === null) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, visit(child)]));
}
