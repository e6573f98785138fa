import { decode } from "@x/kernel";
import { bytesOf, inputOf, type Target, words } from "../target.ts";
import { argumentsIn } from "./cases.ts";
import { runChecked, withShell } from "./sandbox.ts";

const text = "one 1 a,b\nTwo 2.5 é😀\n\n  three:-3\t0x1F aab\nlast";
const json = '{"a":[1,2.5,{"b":null}],"b":"x é😀","c":{"d":true}} [3,[1,"a"],-1] "a,b 1" 7 null';

/** An input is a command's arguments, with NUL between them. A seed is a call's flags and its longest argument. */
function language(name: string, folder: string, flags: RegExp, stdin: string, dictionary: string): Target {
  const calls = argumentsIn(folder).map((args) => {
    const program = args.reduce((longest, each) => (each.length > longest.length ? each : longest), "");
    return [...args.filter((each) => flags.test(each)), program].join("\0");
  });
  return {
    seeds: [...new Set(calls)].map(inputOf),
    dictionary: words(dictionary),
    run: (input) =>
      withShell({}, (shell) => runChecked(shell, `${name} "$@"`, { args: decode(bytesOf(input)).split("\0"), stdin })),
  };
}

export const awk = (): Target =>
  language(
    "awk",
    "awk",
    /^-F./,
    text,
    `BEGIN END BEGINFILE { } ( ) [ ] ; , " / $ $0 $NF NF= NR FS= RS= OFS= OFMT= CONVFMT= FPAT= FIELDWIDTHS= SUBSEP ARGV ARGC=
    ENVIRON PROCINFO IGNORECASE= function return if( else while( do for( in delete next nextfile exit break continue switch(
    case default: getline print printf > >> | < ? : ~ !~ ++ -- ^ ** %= && a a[1] a[1][2] f(a) length substr( split( sub(
    gsub( gensub( match( index( sprintf( strftime( mktime( asort( asorti( patsplit( close( typeof( lshift( compl( %c %*d
    %.*f %s %g %x %1$s \\x \\u & -log(0) log(-1) 2^53 1e300`,
  );

export const sed = (): Target =>
  language(
    "sed",
    "builtins/src/sed",
    /^-[Ernsz]+$/,
    text,
    `s/ y/ / // { } ; , ! $ ~ + 0, 1~2 a\\ i\\ c\\ :a ba ta Ta d D g G h H l n N p P q Q x z = F r R w W e v #n I M & \\1 \\9 \\n
    \\U \\L \\u \\E \\x \\o \\d \\c \\( \\) \\{ \\} \\| ( ) [ ] [^ [:alpha:] * ^ \\b /dev/stdout /dev/stdin`,
  );

export async function jq(): Promise<Target> {
  const syntax = `. .. .a .[] .[0] .[1:] .[-1] ? ?// // | , ; : ( ) [ ] { } " \\( \\u $x $__loc__ $ENV = |= += * / % - def as
    reduce foreach if then else end try catch label break import null true nan infinite -infinite 1e300 0.5 [] {} "" "g"
    [nan] [-1] [[0]] "%c" {"start":1} @base64d @uri @urid @sh @csv @base32d`;
  const target = language("jq", "jq/src/command", /^-[nrcsRSaj]+$/, json, syntax);
  const { stdout } = await withShell({}, (shell) => shell.run("jq -rn 'builtins[]'"));
  const calls = words(stdout).map((builtin) => {
    const [name, arity] = builtin.split("/");
    return arity === "0" ? name! : `${name}(${[".", '"a"', "1", "[0]"].slice(0, Number(arity)).join("; ")})`;
  });
  // Each builtin meets each value of the input, and an error does not hide the next one.
  const seeds = [...target.seeds, ...calls.map((call) => `..|.|try ${call} catch .`)];
  return { ...target, seeds, dictionary: [...target.dictionary, ...calls.map((call) => `|${call}`)] };
}
