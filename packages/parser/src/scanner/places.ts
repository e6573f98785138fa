import type { TokenKind } from "./tokens.ts";

/** Where the next token stands, which decides what a word can be. */
export type Place =
  /** Keywords, assignments and aliases are all recognised. */
  | "command"
  /** As `command`, but `time` is a program. */
  | "afterPipe"
  | "afterTime"
  | "afterTimeOption"
  | "afterCoproc"
  /** After `coproc WORD`, where a keyword shows the word to be a name. */
  | "afterCoprocWord"
  /** After assignments and redirections, before the command's name. */
  | "prefix"
  | "argument"
  | "declaration"
  | "evaluation"
  | "loopName"
  | "afterLoopName"
  | "caseSubject"
  | "afterCaseSubject"
  | "firstPattern"
  | "pattern"
  | "functionName"
  | "afterFunctionName";

const COMMAND_PLACES: ReadonlyMap<string, Place> = new Map([
  ...["declare", "typeset", "local", "export", "readonly"].map((name) => [name, "declaration"] as const),
  ...["eval", "let", "alias"].map((name) => [name, "evaluation"] as const),
]);

/** Whether a simple command's name could stand here. */
export function takesCommandName(place: Place): boolean {
  switch (place) {
    case "command":
    case "afterPipe":
    case "afterTime":
    case "afterTimeOption":
    case "afterCoproc":
    case "prefix":
      return true;
    default:
      return false;
  }
}

export function takesCompoundCommand(place: Place): boolean {
  return (
    place === "afterCoprocWord" || place === "afterFunctionName" || (place !== "prefix" && takesCommandName(place))
  );
}

/** Whether a reserved word is a keyword here. */
export function takesKeyword(place: Place, word: string): boolean {
  if (place === "afterLoopName") return word === "in" || word === "do";
  if (place === "afterCaseSubject") return word === "in";
  if (place === "firstPattern") return word === "esac";
  if (word === "time") return place === "command" || place === "afterTime" || place === "afterTimeOption";
  return takesCompoundCommand(place);
}

/** The place that follows a word, whose text is given if it has no quotes. */
export function placeAfterWord(place: Place, text = ""): Place {
  switch (place) {
    case "loopName":
      return "afterLoopName";
    case "caseSubject":
      return "afterCaseSubject";
    case "firstPattern":
      return "pattern";
    case "functionName":
      return "afterFunctionName";
    case "afterCoproc":
      return COMMAND_PLACES.get(text) ?? "afterCoprocWord";
    case "afterCoprocWord":
      return "argument";
    default:
      return takesCommandName(place) ? (COMMAND_PLACES.get(text) ?? "argument") : place;
  }
}

/** The place that follows any other token. */
export function placeAfter(place: Place, kind: TokenKind): Place {
  switch (kind) {
    case "assignment":
    case "redirection":
      if (place === "afterCoprocWord") return "argument";
      return takesCommandName(place) ? "prefix" : place;
    case "\n":
      return place === "afterCaseSubject" || place === "firstPattern" || place === "afterPipe" ? place : "command";
    case "(":
      return place === "firstPattern" ? "pattern" : "command";
    case "|":
    case "|&":
      return place === "pattern" ? place : "afterPipe";
    case ";;":
    case ";&":
    case ";;&":
      return "firstPattern";
    case "in":
      return place === "afterCaseSubject" ? "firstPattern" : "argument";
    case "for":
    case "select":
      return "loopName";
    case "case":
      return "caseSubject";
    case "function":
      return "functionName";
    case "coproc":
      return "afterCoproc";
    case "time":
      return "afterTime";
    case "timeOption":
      return "afterTimeOption";
    default:
      return "command";
  }
}
