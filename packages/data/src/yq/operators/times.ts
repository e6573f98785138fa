import { Failure, type TimeZone, timeZone } from "@x/utility";
import { computing, type Filter, given, type Library, type Scope } from "../language/scope.ts";
import { describe, integer, Node, nothing } from "../nodes/node.ts";
import { inferTag, isNumeric, realOf, typeOf } from "../nodes/scalars.ts";
import { readDuration, readTime, secondsOf, standardLayout, type Time, writeTime } from "../nodes/time.ts";

/** A string counts only within `with_dtf`. */
export function isTime(node: Node, { timeLayout }: Scope): boolean {
  if (typeOf(node) !== "!!str") return typeOf(node) === "!!timestamp";
  return timeLayout !== standardLayout && readTime(node.text, timeLayout) !== undefined;
}

export function timeOf(node: Node, { timeLayout }: Scope): Time {
  const time = readTime(node.text, timeLayout);
  if (time) return time;
  throw new Failure(
    `'${node.text}', a ${describe(node)}, is not a time like ${timeLayout}; use with_dtf for another layout`,
  );
}

export function shiftTime(node: Node, amount: Node, sign: bigint, scope: Scope): string {
  const duration = readDuration(amount.text);
  if (duration === undefined) throw new Failure(`'${amount.text}' is not a duration, such as "1h30m"`);
  const { nanoseconds, zone } = timeOf(node, scope);
  return writeTime({ nanoseconds: nanoseconds + sign * duration, zone }, scope.timeLayout);
}

function timestamp(milliseconds: number, { process }: Scope): Node {
  if (!(Math.abs(milliseconds) < 8e15)) throw new Failure("the time is out of range");
  const time = { nanoseconds: BigInt(Math.trunc(milliseconds)) * 1_000_000n, zone: timeZone(process.env.get("TZ")) };
  return new Node("scalar", "!!timestamp", writeTime(time, standardLayout));
}

function zoneNamed(name: string, { process }: Scope): TimeZone {
  if (name === "Local") return timeZone(process.env.get("TZ"));
  try {
    Intl.DateTimeFormat("en", { timeZone: name || "UTC" });
  } catch {
    throw new Failure(`unknown time zone ${name}`);
  }
  return timeZone(name);
}

function withText(argument: Filter, use: (text: string, scope: Scope) => Filter): Filter {
  return given(argument, ({ text } = nothing(), scope) => {
    scope.budget.require("maxArgumentSize", text.length);
    return use(text, scope);
  });
}

export const timeFunctions: Library = {
  "now/0": () =>
    function* (_nodes, scope) {
      return [timestamp(scope.process.now(), scope)];
    },
  "from_unix/0": () =>
    computing((node, scope) => {
      if (!isNumeric(node)) throw new Failure(`from_unix only works on numbers, not on a ${describe(node)}`);
      return timestamp(1000 * realOf(node), scope);
    }),
  "to_unix/0": () => computing((node, scope) => integer(secondsOf(timeOf(node, scope)))),
  "tz/1": (name) =>
    withText(name, (text, scope) => {
      const zone = zoneNamed(text, scope);
      return computing(
        (node) => new Node("scalar", node.tag, writeTime({ ...timeOf(node, scope), zone }, scope.timeLayout)),
      );
    }),
  "format_datetime/1": (layout) =>
    withText(layout, (text) =>
      computing((node, scope) => {
        const written = writeTime(timeOf(node, scope), text);
        return new Node("scalar", inferTag(written), written);
      }),
    ),
  "with_dtf/2": (layout, body) =>
    withText(layout, (timeLayout) => (nodes, scope) => body(nodes, { ...scope, timeLayout })),
};
