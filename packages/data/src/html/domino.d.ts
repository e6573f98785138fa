/** The package's own declarations name it by its former name, and leave out the incremental parser. */
declare module "@mixmark-io/domino" {
  interface IncrementalParser {
    write(text: string): void;
    end(): void;
    /** Parses until told to pause, and tells whether there is more to do. */
    process(shouldPause: () => boolean): boolean;
    document(): Document;
  }
  const domino: { createIncrementalHTMLParser(): IncrementalParser };
  export default domino;
}
