/** Milliseconds on a clock that never goes back. In Node, looking up `performance` costs more than reading it. */
export const readClock: () => number = performance.now.bind(performance);
