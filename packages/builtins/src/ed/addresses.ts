import { EdError } from "./buffer.ts";
import type { CommandLine, Session } from "./session.ts";

/** The addresses before a command: none, one or two. */
export function readAddresses(session: Session, line: CommandLine): number[] {
  const { buffer } = session;
  const addresses: number[] = [];
  let address = readAddress(session, line);
  for (let separator = line.take(/^[,;]/); separator; separator = line.take(/^[,;]/)) {
    const first = address ?? (separator === "," ? 1 : buffer.current);
    if (separator === ";") buffer.current = first;
    addresses.push(first);
    address = readAddress(session, line) ?? address ?? buffer.length;
  }
  return address === undefined ? [] : [...addresses, address].slice(-2);
}

function readAddress(session: Session, line: CommandLine): number | undefined {
  line.take(/^[ \t]*/);
  if (line.skip("%")) line.rest = `,${line.rest}`;
  let address = readBase(session, line);
  const offsetSyntax = /^[ \t]*(?:[-+^]\d*|\d+)/;
  for (let offset = line.take(offsetSyntax)?.trim(); offset; offset = line.take(offsetSyntax)?.trim()) {
    address =
      (address ?? session.buffer.current) + (/^[-^]/.test(offset) ? -1 : 1) * Number(offset.replace(/^\D/, "") || 1);
  }
  line.take(/^[ \t]*/);
  if (address !== undefined && (address < 0 || address > session.buffer.length)) throw new EdError("Invalid address");
  return address;
}

function readBase(session: Session, line: CommandLine): number | undefined {
  const { buffer, marks } = session;
  const token = line.take(/^(?:\d+|[.$/?]|'.?)/);
  if (token === undefined) return undefined;
  if (token === "." || token === "$") return token === "." ? buffer.current : buffer.length;
  if (token === "/" || token === "?") return search(session, line, token);
  if (token[0] !== "'") return Number(token);
  if (!/^'[a-z]/.test(token)) throw new EdError("Invalid mark character");
  const index = buffer.slice(1, buffer.length).indexOf(marks.get(token[1]!)!);
  if (index < 0) throw new EdError("Invalid address");
  return index + 1;
}

function search(session: Session, line: CommandLine, delimiter: string): number {
  const regex = session.readRegex(line, delimiter);
  const { current, length } = session.buffer;
  for (let distance = 1; distance <= length + 1; distance++) {
    const number = (current + length + 1 + (delimiter === "/" ? distance : -distance)) % (length + 1);
    session.process.budget.charge(1);
    if (number > 0 && session.matches(regex, session.buffer.at(number))) return number;
  }
  throw new EdError("No match");
}
