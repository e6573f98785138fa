import type { Budget } from "@x/kernel";
import { choice, defineUtility, eachInput, readText, text } from "@x/utility";
import { TurndownService } from "../turndown.ts";
import { parseBody } from "./document.ts";
import { addRules } from "./rules.ts";

/** An estimate of the memory that the tree takes for each character of HTML. */
const treeOverhead = 40;

function convert(body: HTMLElement, options: TurndownService.Options, budget: Budget): string {
  const service = new TurndownService({ ...options, codeBlockStyle: "fenced" });
  addRules(service);
  // Turndown cannot yield, but it asks the newest rule about every element, which is a place to pay.
  service.addRule("budget", {
    filter() {
      budget.charge(64);
      return false;
    },
  });
  // Text that looks like a tag must not become one when the Markdown is rendered.
  const escapeMarkdown = service.escape;
  service.escape = (content) => escapeMarkdown(content).replace(/<(?=[a-zA-Z/!?])/g, "\\<");
  return service.turndown(body);
}

export const htmlToMarkdown = defineUtility({
  name: "html-to-markdown",
  summary: "convert HTML to Markdown",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre)",
  options: {
    bulletListMarker: choice("-b, --bullet=MARKER", "the marker of list items: -, + or *", ["-", "+", "*"], {
      default: "-",
    }),
    fence: choice("-c, --code=FENCE", "the fence of code blocks: ``` or ~~~", ["```", "~~~"], { default: "```" }),
    hr: text("-r, --hr=TEXT", "a horizontal rule", { default: "---" }),
    headingStyle: choice("--heading-style=STYLE", "atx for # Title, or setext for underlining", ["atx", "setext"], {
      default: "atx",
    }),
  },
  run(process, options, operands) {
    return eachInput(process, operands, function* (input) {
      const html = (yield* readText(process, input)).replace(/^\ufeff/, "");
      process.hold(html.length * treeOverhead);
      const body = yield* parseBody(html, process.budget);
      const markdown = body ? convert(body, options, process.budget) : "";
      process.hold(-html.length * treeOverhead);
      if (markdown !== "") yield* process.stdout.write(`${markdown}\n`);
    });
  },
});
