import { describeEffect } from "@x/permit";
import type { TraceEvent, TraceOptions } from "@x/shell";
import { coalesce } from "../coalesce.ts";
import { byId, element, emptyState, span } from "../dom.ts";
import { counted, visibleLine } from "../text.ts";

const capacity = 200;
const maxEarlierDenials = 1000;
const pauseMs = 100;

/** The latest command's events, as they happen. Of those before the last few, only the denials stay. */
export class TracePanel {
  readonly options: TraceOptions = { capacity, onEvent: (event) => this.#add(event) };
  /** Called now and then, when files have been written. */
  onWrite: (() => Promise<void>) | undefined;
  #events: TraceEvent[] = [];
  /** How often each was made, by its message. */
  readonly #earlierDenials = new Map<string, number>();
  #wrote = false;

  constructor() {
    this.clear();
  }

  clear(): void {
    this.#events = [];
    this.#earlierDenials.clear();
    void this.#draw();
  }

  #add(event: TraceEvent): void {
    if (this.#events.push(event) > capacity) this.#retire(this.#events.shift()!);
    this.#wrote ||= event.kind === "file" && event.access === "write";
    void this.#draw();
  }

  #retire(event: TraceEvent): void {
    if (event.kind !== "denial") return;
    const count = this.#earlierDenials.get(event.denial.message) ?? 0;
    if (count > 0 || this.#earlierDenials.size < maxEarlierDenials)
      this.#earlierDenials.set(event.denial.message, count + 1);
  }

  readonly #draw = coalesce(async () => {
    const { length } = this.#events;
    const earlier = [...this.#earlierDenials].map(
      ([message, count]): Group => ({ description: ["denied", "deny", message], count }),
    );
    const cut = earlier.length > 0 ? `Earlier denials, and the last ${capacity} events` : `The last ${capacity} events`;
    const count = length === capacity ? cut : counted(length, "event");
    const list = element("ol", {}, ...[...earlier, ...groupsOf(this.#events)].map(rowOf));
    byId("trace-summary").textContent = length > 0 ? `${count} of the latest command` : "No events.";
    byId("events").replaceChildren(
      length > 0 ? list : emptyState("Each command, file and refusal of a run is listed here."),
    );
    if (this.#wrote) void this.onWrite?.();
    this.#wrote = false;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  });
}

type Description = [label: string, tone: string, subject: string, detail?: string];

interface Group {
  readonly description: Description;
  count: number;
}

/** Neighbours that say the same, as a loop's do, share a row. */
function groupsOf(events: readonly TraceEvent[]): Group[] {
  const groups: Group[] = [];
  for (const description of events.map(describe)) {
    const last = groups.at(-1);
    if (last?.description.slice(0, 3).join() === description.slice(0, 3).join()) last.count++;
    else groups.push({ description, count: 1 });
  }
  return groups;
}

function rowOf({ description: [label, tone, subject, detail], count }: Group): HTMLElement {
  const text = element("code", {}, visibleLine(subject.length > 300 ? `${subject.slice(0, 300)}…` : subject));
  return element("li", {}, span(`tag ${tone}`, label), text, span("hint", count > 1 ? `${count} times` : detail));
}

function describe(event: TraceEvent): Description {
  switch (event.kind) {
    case "command":
      if (event.origin === "missing") return ["not found", "deny", describeEffect(event)];
      return ["ran", "accent", describeEffect(event), `exit ${event.status} · ${event.durationMs.toFixed(1)} ms`];
    case "file":
      return [
        event.operation === "open" ? event.access : event.operation,
        event.access === "write" ? "ask" : "",
        event.path,
      ];
    case "denial":
      return ["denied", "deny", event.denial.message];
    case "error":
      return ["error", "deny", event.message];
    default:
      return [event.kind, "", describeEffect(event)];
  }
}
