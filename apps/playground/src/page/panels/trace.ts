import { describeEffect } from "@x/permit";
import type { TraceEvent, TraceOptions } from "@x/shell";
import { coalesce } from "../coalesce.ts";
import { byId, element, emptyState, span } from "../dom.ts";
import { counted, visibleLine } from "../text.ts";

const capacity = 200;
const pauseMs = 100;

/** The latest command's events, as they happen. */
export class TracePanel {
  readonly options: TraceOptions = { capacity, onEvent: (event) => this.#add(event) };
  /** Called now and then, when files have been written. */
  onWrite: (() => Promise<void>) | undefined;
  #events: TraceEvent[] = [];
  #wrote = false;

  constructor() {
    this.clear();
  }

  clear(): void {
    this.#events = [];
    void this.#draw();
  }

  #add(event: TraceEvent): void {
    if (this.#events.push(event) > capacity) this.#events.shift();
    this.#wrote ||= event.kind === "file" && event.access === "write";
    void this.#draw();
  }

  readonly #draw = coalesce(async () => {
    const { length } = this.#events;
    const count = length === capacity ? `The last ${capacity} events` : counted(length, "event");
    const list = element("ol", {}, ...rowsOf(this.#events));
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

/** Neighbours that say the same, as a loop's do, share a row. */
function rowsOf(events: readonly TraceEvent[]): HTMLElement[] {
  const groups: { description: Description; count: number }[] = [];
  for (const description of events.map(describe)) {
    const last = groups.at(-1);
    if (last?.description.slice(0, 3).join() === description.slice(0, 3).join()) last.count++;
    else groups.push({ description, count: 1 });
  }
  return groups.map(({ description: [label, tone, subject, detail], count }) => {
    const text = element("code", {}, visibleLine(subject.length > 300 ? `${subject.slice(0, 300)}…` : subject));
    return element("li", {}, span(`tag ${tone}`, label), text, span("hint", count > 1 ? `${count} times` : detail));
  });
}

function describe(event: TraceEvent): Description {
  switch (event.kind) {
    case "command":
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
