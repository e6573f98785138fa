import { decode } from "@x/kernel";
import { analyze, ParseError, parse, print, printCommand, type Script } from "@x/parser";
import { bytesOf, inputOf, type Target, words } from "../target.ts";
import { scriptsIn } from "./cases.ts";

const layout = new Set(["start", "end", "line", "follows", "text"]);

export function shell(): Target {
  const scripts = scriptsIn("interpreter", "expand");
  const lines = scripts.flatMap((script) => script.split("\n"));
  return {
    seeds: [...new Set([...scripts.filter((script) => script.length < 300), ...lines])].map(inputOf),
    dictionary: [
      ...words(`" ' \` $ $( ) \${ } $(( )) (( $[ ] [ ( { <( >( $' $" @( !( | || |& & && ; ;; ;& ;;& < > >& <& &> <<< # ! =
        += =( a[ {a}> 2> - :- / // % @Q <<E <<-E <<'E'`),
      ...words(
        `if then elif else fi for select in do done while until case esac function coproc time -p [[ ]] =~ { } !`,
      ).flatMap((word) => [` ${word} `, `;${word} `]),
      ...["\n", "\nE\n", "\\\n", "f() "],
    ],
    run(input) {
      // `print` is documented to quote a backslash that ends the input.
      const script = tryParse(`${decode(bytesOf(input))} \n`);
      if (script instanceof ParseError) return;
      analyze(script);
      script.body.forEach((statement) => void printCommand(statement));
      const again = tryParse(print(script));
      if (again instanceof ParseError && again.limit) return;
      if (again instanceof ParseError) throw new Error(`the print does not parse: ${again.message.split("`", 1)[0]}`);
      const difference = differenceOf(script.body, again.body, "Script");
      if (difference) throw new Error(`the print parses to another tree, at ${difference}`);
    },
  };
}

function tryParse(source: string): Script | ParseError {
  try {
    return parse(source, { comments: true });
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}

type Fields = Record<string, unknown>;

/** Names the first field in which two trees differ, apart from what `print` is documented to change. */
function differenceOf(one: unknown, other: unknown, place: string): string | undefined {
  if (!(one instanceof Object && other instanceof Object)) return one === other ? undefined : place;
  const [left, right] = [one as Fields, other as Fields];
  // The backslash comes back quoted, so the trees differ, but they must print alike.
  if (left.backquoted && right.backquoted && String(left.text).endsWith("\\"))
    return print(left.script as Script) === print(right.script as Script) ? undefined : place;
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    if (layout.has(key) || (key === "delimiter" && /^END\d*$/.test(String(right[key])))) continue;
    if (key === "name" && String(left[key]).includes("<<")) continue;
    const difference = differenceOf(left[key], right[key], left.type ? `${left.type}.${key}` : place);
    if (difference) return difference;
  }
  return undefined;
}
