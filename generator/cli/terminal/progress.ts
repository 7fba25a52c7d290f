import { printable } from "../../support/diagnostics/printable.js";

/** The delay before the first line of progress, and between later lines, in milliseconds. */
const PACE = {
  terminal: { delay: 1500, interval: 100 },
  log: { delay: 10_000, interval: 5000 },
};

/** Says what a long run is doing: on one line of a terminal, or now and then in a log. */
export class Progress {
  private readonly stream: NodeJS.WriteStream;
  private readonly pace: { delay: number; interval: number };
  private due: number;
  private isShowing = false;

  constructor(stream: NodeJS.WriteStream) {
    this.stream = stream;
    this.pace = stream.isTTY ? PACE.terminal : PACE.log;
    this.due = Date.now() + this.pace.delay;
  }

  update(text: string): void {
    if (Date.now() < this.due) return;
    this.due = Date.now() + this.pace.interval;
    this.clear();
    const { stream } = this;
    const line = printable(text);
    // A line that wraps could not be cleared.
    const width = (stream.columns || 80) - 1;
    stream.write(stream.isTTY ? line.slice(-width) : `${line}\n`);
    this.isShowing = stream.isTTY;
  }

  clear(): void {
    if (!this.isShowing) return;
    this.stream.cursorTo(0);
    this.stream.clearLine(0);
    this.isShowing = false;
  }
}
