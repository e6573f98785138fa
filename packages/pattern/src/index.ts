export { splitBytes } from "./characters/bytes.ts";
export { compileGlob, type Glob } from "./glob.ts";
export { type HostPattern, hostOf, parseHostPattern } from "./host.ts";
export type { Extent, Match, Span } from "./match.ts";
export { compileRegex, type Regex } from "./regex.ts";
export { PatternError } from "./syntax/error.ts";
export type { GlobOptions } from "./syntax/glob.ts";
export type { Dialect, RegexOptions } from "./syntax/options.ts";
export { escapeGlob, escapeRegex, hasGlobSyntax, unescapeGlob } from "./syntax/quoting.ts";
