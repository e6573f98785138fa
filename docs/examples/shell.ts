// The whole shell. jq, awk and the compressors load on first use.
import { createShell } from "@x/shell";

const shell = createShell({ files: { "stock.yaml": "pears: 2\napples: 3\n" } });
const { stdout } = await shell.run("zstd -c stock.yaml | zstd -d | yq '.[]' | awk '{ sum += $1 } END { print sum }'");
console.log(`${stdout.trim()} in stock`);

// It prints:
// 5 in stock
