/** The text that a node came from: offsets in UTF-16 code units, `end` exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Anything that `walk` visits. Comments lie beside the tree, not in it. */
export type Node =
  | Script
  | Statement
  | Branch
  | CaseClause
  | Condition
  | Assignment
  | ArrayLiteral
  | ArrayElement
  | Redirection
  | Word
  | ArithmeticText
  | WordPart;

/** A whole input, or the inside of a substitution. */
export interface Script extends Span {
  readonly type: "Script";
  readonly body: readonly Statement[];
  /** Present when the parser was asked to keep comments. */
  readonly comments?: readonly Comment[];
}

export interface Comment extends Span {
  readonly type: "Comment";
  /** What follows the `#`. */
  readonly text: string;
  /** Where the code before it on its line ends. Absent if it has the line to itself. */
  readonly follows?: number;
}

/** One element of a list. A node wraps a command only when the source adds something to it. */
export type Statement = Background | AndOr | Pipeline | Command;

export interface Background extends Span {
  readonly type: "Background";
  readonly body: AndOr | Pipeline | Command;
}

/** `a && b || c`: `operators[i]` stands between `operands[i]` and `operands[i + 1]`. */
export interface AndOr extends Span {
  readonly type: "AndOr";
  readonly operands: readonly (Pipeline | Command)[];
  readonly operators: readonly ("&&" | "||")[];
}

/** Commands joined by pipes, or one command (or none) after `!` or `time`. */
export interface Pipeline extends Span {
  readonly type: "Pipeline";
  readonly commands: readonly Command[];
  readonly operators: readonly ("|" | "|&")[];
  readonly negated: boolean;
  readonly timed?: "default" | "posix";
}

export type Command = SimpleCommand | CompoundCommand | FunctionDefinition | Coprocess;

export type CompoundCommand =
  Group | Subshell | If | While | For | ArithmeticFor | Select | Case | ArithmeticCommand | ConditionalCommand;

/** What every command has. */
export interface CommandBase extends Span {
  /** The line that bash reports for the command, counted from 1. */
  readonly line: number;
  readonly redirections: readonly Redirection[];
}

export interface SimpleCommand extends CommandBase {
  readonly type: "SimpleCommand";
  readonly assignments: readonly Assignment[];
  /** After a literal `declare`, `typeset`, `local`, `export` or `readonly`, assignments are parsed as such. */
  readonly words: readonly (Word | Assignment)[];
}

export interface Group extends CommandBase {
  readonly type: "Group";
  readonly body: readonly Statement[];
}

export interface Subshell extends CommandBase {
  readonly type: "Subshell";
  readonly body: readonly Statement[];
}

export interface If extends CommandBase {
  readonly type: "If";
  /** The `if` and each `elif`. */
  readonly branches: readonly Branch[];
  readonly otherwise?: readonly Statement[];
}

export interface Branch extends Span {
  readonly type: "Branch";
  readonly condition: readonly Statement[];
  readonly body: readonly Statement[];
}

export interface While extends CommandBase {
  readonly type: "While";
  readonly keyword: "while" | "until";
  readonly condition: readonly Statement[];
  readonly body: readonly Statement[];
}

export interface For extends CommandBase {
  readonly type: "For";
  /** As written: bash rejects a bad name only when the loop runs. */
  readonly name: string;
  /** Absent without `in`. */
  readonly words?: readonly Word[];
  readonly body: readonly Statement[];
}

export interface Select extends Omit<For, "type"> {
  readonly type: "Select";
}

export interface ArithmeticFor extends CommandBase {
  readonly type: "ArithmeticFor";
  readonly initial: ArithmeticText;
  readonly condition: ArithmeticText;
  readonly step: ArithmeticText;
  readonly body: readonly Statement[];
}

export interface Case extends CommandBase {
  readonly type: "Case";
  readonly subject: Word;
  readonly clauses: readonly CaseClause[];
}

export interface CaseClause extends Span {
  readonly type: "CaseClause";
  readonly patterns: readonly Word[];
  readonly body: readonly Statement[];
  readonly terminator: ";;" | ";&" | ";;&";
}

/** `(( … ))` */
export interface ArithmeticCommand extends CommandBase {
  readonly type: "ArithmeticCommand";
  readonly expression: ArithmeticText;
}

/** `[[ … ]]` */
export interface ConditionalCommand extends CommandBase {
  readonly type: "ConditionalCommand";
  readonly condition: Condition;
}

export type Condition = UnaryTest | BinaryTest | LogicalTest | NegatedTest | GroupedTest;

export interface UnaryTest extends Span {
  readonly type: "UnaryTest";
  /** Such as `-f`. A word on its own is a test with `-n`. */
  readonly operator: string;
  readonly operand: Word;
}

export interface BinaryTest extends Span {
  readonly type: "BinaryTest";
  readonly operator: string;
  readonly left: Word;
  readonly right: Word;
}

export interface LogicalTest extends Span {
  readonly type: "LogicalTest";
  readonly operator: "&&" | "||";
  readonly left: Condition;
  readonly right: Condition;
}

export interface NegatedTest extends Span {
  readonly type: "NegatedTest";
  readonly operand: Condition;
}

export interface GroupedTest extends Span {
  readonly type: "GroupedTest";
  readonly operand: Condition;
}

export interface FunctionDefinition extends Span {
  readonly type: "FunctionDefinition";
  readonly line: number;
  /** As written, quotes included. */
  readonly name: string;
  readonly body: CompoundCommand;
}

export interface Coprocess extends Span {
  readonly type: "Coprocess";
  readonly line: number;
  readonly name?: string;
  readonly body: SimpleCommand | CompoundCommand;
}

export interface Assignment extends Span {
  readonly type: "Assignment";
  readonly name: string;
  readonly subscript?: Word;
  readonly append: boolean;
  readonly value: Word | ArrayLiteral;
}

export interface ArrayLiteral extends Span {
  readonly type: "ArrayLiteral";
  readonly elements: readonly ArrayElement[];
}

/** `value`, `[subscript]=value` or `[subscript]+=value`. */
export interface ArrayElement extends Span {
  readonly type: "ArrayElement";
  readonly subscript?: Word;
  readonly append: boolean;
  readonly value: Word;
}

export type Redirection = Redirect | HereDocument;

export interface Redirect extends Span {
  readonly type: "Redirect";
  /** A number, or the name in `{name}>file`. */
  readonly descriptor?: number | string;
  readonly operator: "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<<";
  readonly target: Word;
}

export interface HereDocument extends Span {
  readonly type: "HereDocument";
  readonly descriptor?: number | string;
  readonly operator: "<<" | "<<-";
  /** With its quotes removed. */
  readonly delimiter: string;
  /** Whether the delimiter was quoted, which makes the body one literal. */
  readonly quoted: boolean;
  /** Parts as inside double quotes; `<<-` has already lost its tabs. */
  readonly body: Word;
}

export interface Word extends Span {
  readonly type: "Word";
  /** As written, for messages and printing. */
  readonly text: string;
  readonly parts: readonly WordPart[];
}

/** Bash expands arithmetic as if in double quotes and parses the result, so its tree holds parts, not operators. */
export interface ArithmeticText extends Omit<Word, "type"> {
  readonly type: "ArithmeticText";
}

export type WordPart =
  | Literal
  | Escaped
  | SingleQuoted
  | AnsiQuoted
  | DoubleQuoted
  | Parameter
  | CommandSubstitution
  | ProcessSubstitution
  | ArithmeticExpansion
  | BadSubstitution;

/** Plain text, without line continuations. Braces, tildes and glob characters in it are left to expansion. */
export interface Literal extends Span {
  readonly type: "Literal";
  readonly value: string;
}

/** One character that a backslash quotes; `value` is without the backslash. */
export interface Escaped extends Span {
  readonly type: "Escaped";
  readonly value: string;
}

export interface SingleQuoted extends Span {
  readonly type: "SingleQuoted";
  readonly value: string;
}

/** `$'…'`, decoded. A byte that is not part of valid UTF-8 is the lone surrogate U+DC00 plus that byte. */
export interface AnsiQuoted extends Span {
  readonly type: "AnsiQuoted";
  readonly value: string;
}

/** `"…"` or `$"…"` */
export interface DoubleQuoted extends Span {
  readonly type: "DoubleQuoted";
  readonly parts: readonly WordPart[];
}

/** `$name` or `${…}` */
export interface Parameter extends Span {
  readonly type: "Parameter";
  /** A variable's name, digits, or one of `@*#?-$!`. */
  readonly name: string;
  readonly braced: boolean;
  /** `${!name}`. False for the `Names` and `Keys` operations, whose `!` is their own. */
  readonly indirect: boolean;
  readonly subscript?: Word | "@" | "*";
  readonly operation?: ParameterOperation;
}

/** Operand words are parsed by the quoting rules of their place, inside or outside double quotes. */
export type ParameterOperation =
  | { readonly kind: "Length" }
  | { readonly kind: "Keys" }
  | { readonly kind: "Names"; readonly form: "@" | "*" }
  | { readonly kind: "Default"; readonly operator: "-" | "=" | "?" | "+"; readonly colon: boolean; readonly word: Word }
  | { readonly kind: "Remove"; readonly operator: "#" | "##" | "%" | "%%"; readonly pattern: Word }
  | {
      readonly kind: "Replace";
      readonly operator: "/" | "//" | "/#" | "/%";
      readonly pattern: Word;
      readonly replacement?: Word;
    }
  | { readonly kind: "Slice"; readonly offset: ArithmeticText; readonly length?: ArithmeticText }
  | { readonly kind: "ChangeCase"; readonly operator: "^" | "^^" | "," | ",," | "~" | "~~"; readonly pattern: Word }
  | { readonly kind: "Transform"; readonly operator: string };

export interface CommandSubstitution extends Span {
  readonly type: "CommandSubstitution";
  readonly backquoted: boolean;
  /** What stands between backquotes, as written but for line continuations. */
  readonly text?: string;
  readonly script: Script;
}

export interface ProcessSubstitution extends Span {
  readonly type: "ProcessSubstitution";
  readonly operator: "<" | ">";
  readonly script: Script;
}

/** `$(( … ))` or `$[ … ]` */
export interface ArithmeticExpansion extends Span {
  readonly type: "ArithmeticExpansion";
  readonly expression: ArithmeticText;
}

/** What bash accepts when it parses and rejects when it expands: a malformed `${…}`, or bad syntax in backquotes. */
export interface BadSubstitution extends Span {
  readonly type: "BadSubstitution";
  readonly form: "parameter" | "command";
  readonly text: string;
  readonly message: string;
}
