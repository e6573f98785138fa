/** Linux's signal numbers, by name without `SIG`. */
// biome-ignore format: a table
export const signals = {
  HUP: 1, INT: 2, QUIT: 3, ILL: 4, TRAP: 5, ABRT: 6, BUS: 7, FPE: 8, KILL: 9, USR1: 10, SEGV: 11, USR2: 12,
  PIPE: 13, ALRM: 14, TERM: 15, STKFLT: 16, CHLD: 17, CONT: 18, STOP: 19, TSTP: 20, TTIN: 21, TTOU: 22, URG: 23,
  XCPU: 24, XFSZ: 25, VTALRM: 26, PROF: 27, WINCH: 28, IO: 29, PWR: 30, SYS: 31,
} as const;

const firstRealTime = 34;
const lastRealTime = 64;

/** A signal's name without `SIG`. */
export function signalName(signal: number): string | undefined {
  if (signal < firstRealTime || signal > lastRealTime) return Object.keys(signals)[signal - 1];
  if (signal < 50) return signal === firstRealTime ? "RTMIN" : `RTMIN+${signal - firstRealTime}`;
  return signal === lastRealTime ? "RTMAX" : `RTMAX-${lastRealTime - signal}`;
}

/** Reads `15`, `TERM`, `sigterm` and the like. */
export function parseSignal(text: string): number | undefined {
  if (/^\d+$/.test(text)) return Number(text) <= lastRealTime ? Number(text) : undefined;
  const name = text.toUpperCase().replace(/^SIG/, "");
  for (let signal = 1; signal <= lastRealTime; signal++) if (signalName(signal) === name) return signal;
  return undefined;
}

/** Whether the signal's default action ends a process. Nothing is ever stopped, since there is no job control. */
export function isFatal(signal: number): boolean {
  return signal !== 0 && signal !== signals.WINCH && (signal < signals.CHLD || signal > signals.URG);
}

/** Unwinds a process that a signal has ended. */
export class Killed {
  readonly signal: number;

  constructor(signal: number) {
    this.signal = signal;
  }
}
