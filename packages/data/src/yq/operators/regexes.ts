import { type Budget, byteLength, widthAt } from "@x/kernel";
import { compileRegex, type Match, PatternError, type Regex, substitute } from "@x/pattern";
import { Failure } from "@x/utility";
import { computing, type Filter, finding, given, type Library } from "../language/scope.ts";
import { boolean, integer, mapping, type Node, nothing, sequence, string } from "../nodes/node.ts";
import { literal } from "./construction.ts";
import { textOf } from "./strings.ts";

/** Go's `$` does not match before a final newline, as Perl's does. */
function regexOf(pattern: Node | undefined): Regex {
  const source = pattern?.text ?? "";
  const anchored = source.replace(/\\.|\[\^?\]?[^\]]*\]|\$/g, (part) => (part === "$" ? "\\z" : part));
  try {
    return compileRegex(/\(\?[isU]*m/.test(source) ? source : anchored, { dialect: "perl", asciiClasses: true });
  } catch (error) {
    throw error instanceof PatternError ? new Failure(`bad regular expression '${source}': ${error.message}`) : error;
  }
}

function findMatches(regex: Regex, text: string, isGlobal: boolean, budget: Budget): Match[] {
  const matches: Match[] = [];
  for (let from = 0; from <= text.length; ) {
    const match = regex.exec(text, from, budget);
    if (!match) break;
    if (match.end !== matches.at(-1)?.end) budget.require("maxArrayElements", matches.push(match));
    if (!isGlobal) break;
    from = match.end + (match.end === match.start ? Math.max(widthAt(text, match.end), 1) : 0);
  }
  return matches;
}

/** The names of the groups from the first on, empty where there is none. */
function groupNames(regex: Regex): string[] {
  const names = Array<string>(regex.groupCount).fill("");
  for (const [name, group] of regex.groupNames) names[group - 1] = name;
  return names;
}

function groupText(match: Match, group: number): Node {
  const text = match.group(group);
  return text === undefined ? nothing() : string(text);
}

/** Offsets and lengths count bytes. */
function describeMatch(match: Match, regex: Regex, text: string, budget: Budget): Node {
  budget.charge((regex.groupCount + 1) * (match.start >> 4));
  const fields = (group: number): [string, Node][] => {
    const start = match.span(group)?.[0];
    return [
      ["string", groupText(match, group)],
      ["offset", integer(start === undefined ? -1 : byteLength(text.slice(0, start)))],
      ["length", integer(byteLength(match.group(group) ?? ""))],
    ];
  };
  const captures = groupNames(regex).map((name, place) =>
    mapping([...fields(place + 1), ...(name ? [["name", string(name)] as const] : [])]),
  );
  return mapping([...fields(0), ["captures", sequence(captures)]]);
}

function captureGroups(match: Match, regex: Regex): Node {
  return mapping(groupNames(regex).map((name, place) => [name, groupText(match, place + 1)]));
}

function searching(use: (regex: Regex, isGlobal: boolean) => Filter): (pattern: Filter, flags?: Filter) => Filter {
  return (pattern, flags = literal(string(""))) =>
    given(flags, (letters) => {
      if (/[^g]/.test(letters?.text ?? "")) throw new Failure('the only flag is "g"; to ignore case, start with (?i)');
      return given(pattern, (source) => use(regexOf(source), Boolean(letters?.text)));
    });
}

function reporting(name: string, report: typeof describeMatch): Library[string] {
  return searching((regex, isGlobal) =>
    finding((node, { budget, heap }) =>
      findMatches(regex, textOf(node, name), isGlobal, budget).map((match) =>
        heap.count(node.derive(report(match, regex, node.text, budget))),
      ),
    ),
  );
}

/** Replaces every match, and expands `$1` and `${name}`. */
function replaceAll(text: string, regex: Regex, template: string, budget: Budget): string {
  const replace = (match: Match): string => {
    let size = 0;
    return template.replace(/\$(?:\{(\w+)\}|(\w+)|\$)/g, (_, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return "$";
      const group = /^\d+$/.test(name) ? Number(name) : (regex.groupNames.get(name) ?? Infinity);
      const found = group <= regex.groupCount ? (match.group(group) ?? "") : "";
      size += found.length;
      budget.require("maxStringSize", size);
      return found;
    });
  };
  const find = (subject: string, from: number): Match | undefined => regex.exec(subject, from, budget);
  return substitute(text, { find, replace, global: true, occurrence: 1 }, budget, [regex, template]).text;
}

const match = reporting("match", describeMatch);
const capture = reporting("capture", captureGroups);
const test = searching((regex) => computing((node, { budget }) => boolean(regex.test(textOf(node, "test"), budget))));

export const regexFunctions: Library = {
  "match/1": match,
  "match/2": match,
  "capture/1": capture,
  "capture/2": capture,
  "test/1": test,
  "test/2": test,
  "sub/2": (pattern, replacement) =>
    given(
      pattern,
      (source) =>
        function* (nodes, scope) {
          const [regex, [template]] = [regexOf(source), yield* replacement(nodes, scope)];
          const change = (node: Node): Node =>
            string(replaceAll(textOf(node, "sub"), regex, template?.text ?? "", scope.budget));
          return yield* computing(change)(nodes, scope);
        },
    ),
};
