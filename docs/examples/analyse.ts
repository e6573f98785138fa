// Says what a script would run, without running it.
import { analyze } from "@x/parser";

const { commands } = analyze('for file in *.log; do gzip "$file" && echo "$(date): $file"; done');
console.log(commands.map(({ name }) => name).join(" "));

// It prints:
// gzip echo date
