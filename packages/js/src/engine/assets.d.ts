// The build puts these into the thread's script.

declare module "quickjs-wasi/*" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The text of the script that is made from `library/main.ts`. */
declare const librarySource: string;
