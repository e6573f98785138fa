import { button, byId, decisive, span } from "./dom.ts";
import type { PanelName } from "./panels/tabs.ts";

export interface Example {
  readonly title: string;
  readonly subtitle: string;
  /** Printed above the script. */
  readonly caption: string;
  readonly script: string;
  readonly panel: PanelName;
  /** The deadline for this run alone. */
  readonly timeoutMs?: number;
}

/** Each works in any directory, and as often as it is run. */
const examples: readonly Example[] = [
  {
    title: "A pipeline",
    subtitle: "Real bash, no process",
    caption: "Which pages fail most? Each command and file is in the trace.",
    script: "awk '$3 >= 500 { print $2 }' /project/logs/* | sort | uniq -c | sort -rn",
    panel: "trace",
  },
  {
    title: "A hidden rm",
    subtitle: "Found and refused",
    caption: "It starts with echo, but the policy judges all that would run.",
    script: 'echo "Today is $(rm -rf /project/src; date +%A)"',
    panel: "policy",
  },
  {
    title: "An endless loop",
    subtitle: "Stopped by a limit",
    caption: "This run has a deadline of one second, which no script can catch.",
    script: "while true; do ((rounds++)); done || echo caught",
    panel: "trace",
    timeoutMs: 1000,
  },
  {
    title: "An edit",
    subtitle: "Review it, then undo it",
    caption: "Edits wait as a diff. Apply them, or undo them, under Changes.",
    script: "sed -i 's/colour/color/g' /project/src/*.js",
    panel: "changes",
  },
  {
    title: "A question",
    subtitle: "Only when it matters",
    caption: "Reading the settings is allowed. Changing them is up to you.",
    script: "cat /project/config/shop.conf && echo RETRIES=5 >> /project/config/shop.conf",
    panel: "changes",
  },
  {
    title: "An agent",
    subtitle: "Needs the server",
    caption: "A model answers by running bash over nacre's own source.",
    script: "agent 'How is an endless loop stopped?'",
    panel: "files",
  },
];

export function showExamples(onChoose: (example: Example) => void): void {
  byId("examples").append(
    ...examples.map((example) =>
      button(
        span("", span("title", example.title), span("hint", example.subtitle)),
        decisive(() => onChoose(example)),
      ),
    ),
  );
}
