/** The build puts it into the thread's script. */
declare module "@sqlite.org/sqlite-wasm/sqlite3.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
