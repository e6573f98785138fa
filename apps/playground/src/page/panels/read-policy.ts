import { Permit, type Policy, parsePolicy } from "@x/permit";
import { findNodeAtLocation, type JSONPath, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { messageOf } from "../text.ts";

export interface Fault {
  readonly offset: number;
  readonly length: number;
  readonly line: number;
  readonly message: string;
}

/** What `parsePolicy` gives as the cause of its error. */
interface Issue {
  readonly path: JSONPath;
  readonly message: string;
  readonly keys?: readonly string[];
}

type Place = Pick<Fault, "offset" | "length">;

/** The policy in some JSON, or else what is wrong with it and where. */
export function readPolicy(text: string): { readonly policy?: Policy; readonly faults: readonly Fault[] } {
  const faultAt = ({ offset, length }: Place, message: string): Fault => {
    return { offset, length, line: text.slice(0, offset).split("\n").length, message };
  };
  const malformed = findMalformed(text);
  if (malformed) return { faults: [faultAt(...malformed)] };
  try {
    const policy = parsePolicy(JSON.parse(text), "policy");
    if (policy.learnt) {
      const place = locate(parseTree(text)!, { path: [], keys: ["learnt"] });
      return { faults: [faultAt(place, "learnt: here these come only from your answers; use rules")] };
    }
    new Permit(policy);
    return { policy, faults: [] };
  } catch (error) {
    const root = parseTree(text)!;
    const issues = ((error as Error).cause as { issues?: Issue[] })?.issues ?? [
      { path: [], message: messageOf(error) },
    ];
    const faults = issues.map((issue) =>
      faultAt(
        locate(root, issue),
        typeof issue.path.at(-1) === "string" ? `${issue.path.at(-1)}: ${issue.message}` : issue.message,
      ),
    );
    return { faults: faults.sort((a, b) => a.offset - b.offset) };
  }
}

/** Only the first, since the rest tend to follow from it. A repeated key counts: JSON would drop one in silence. */
function findMalformed(text: string): [Place, string] | undefined {
  let found: [Place, string] | undefined;
  const keys: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, offset, length) {
        if (keys.at(-1)!.has(key)) found ??= [{ offset, length }, `${JSON.stringify(key)} is given twice`];
        keys.at(-1)!.add(key);
      },
      onError(code, offset, length) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        found ??= [{ offset, length }, `not JSON: ${words.toLowerCase()}`];
      },
    },
    { disallowComments: true },
  );
  return found;
}

/** A stray key, a wrong value, or else the bracket that opens what lacks something. */
function locate(root: Node, { path: given, keys }: Omit<Issue, "message">): Place {
  // A ruleset that is a bare list is checked as if it were `{ rules }`.
  const isBare = given[0] === "rulesets" && findNodeAtLocation(root, given.slice(0, 2))?.type === "array";
  const path = isBare ? given.toSpliced(2, 1) : given;
  const stray = keys && findNodeAtLocation(root, [...path, keys[0]!])?.parent?.children?.[0];
  let node = stray;
  for (let depth = path.length; !node; depth--) node = findNodeAtLocation(root, path.slice(0, depth));
  return { offset: node.offset, length: node.children ? 1 : node.length };
}
