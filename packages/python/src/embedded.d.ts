/** The files that the sandboxed process starts from, by name, each gzipped and in base64. The build gathers them. */
export const embedded: Readonly<Record<string, string>>;
