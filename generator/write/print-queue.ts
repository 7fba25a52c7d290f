import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Job, Printed, Printer, PrinterSettings } from "./printer.js";

/** A job that both threads can see. The one that first sets `isTaken` does it. */
export interface Offer {
  readonly job: Job;
  readonly isTaken: Int32Array;
}

export type Reply = readonly [name: string, printed: Printed];

/** A thread must load ts-morph and the formatter again, which pays past this many characters to render. */
const WORK_FOR_A_THREAD = 2_000_000;
/** Formatting a character takes about as long as rendering this many. */
const FORMATTING_COST = 6;

/** The worker keeps little but leaves much garbage, which V8 collects sooner in a smaller heap. */
const WORKER_LIMITS = {
  maxOldGenerationSizeMb: 768,
  maxYoungGenerationSizeMb: 24,
};

export function take({ isTaken }: Offer): boolean {
  return Atomics.exchange(isTaken, 0, 1) === 0;
}

/** Node's permission model may forbid threads. */
function hasSecondThread(): boolean {
  return (
    availableParallelism() > 1 && process.permission?.has("worker") !== false
  );
}

/**
 * Prints the files of a client. Once there is enough work, a second thread starts on the first jobs, while
 * this one emits the rest and then works from the last. Each job's result is the same on either thread.
 */
export class PrintQueue {
  private readonly settings: PrinterSettings;
  private readonly printer: Printer;
  private readonly results = new Map<string, Printed>();
  private readonly offers: Offer[] = [];
  private work = 0;
  private worker: Worker | undefined;
  private hasWorkerEnded = false;
  private onWorkerEvent = (): void => {};

  constructor(settings: PrinterSettings, printer: Printer) {
    this.settings = settings;
    this.printer = printer;
  }

  add(job: Job): void {
    const known = this.printer.known(job);
    if (known) return void this.results.set(job.name, known);
    const offer = { job, isTaken: new Int32Array(new SharedArrayBuffer(4)) };
    this.offers.push(offer);
    this.work += job.source.length * (job.config ? FORMATTING_COST : 1);
    if (this.worker) this.share(offer);
    else if (this.work > WORK_FOR_A_THREAD && hasSecondThread())
      this.startWorker();
  }

  /** Does what is left, and gives every file by its name. */
  async drain(
    onProgress?: (step: string) => void,
  ): Promise<Map<string, Printed>> {
    const { offers, results } = this;
    for (const [index, offer] of offers.toReversed().entries()) {
      const { job } = offer;
      onProgress?.(`printing ${index + 1} of ${offers.length}`);
      const printed = take(offer) ? undefined : await this.replyTo(job);
      results.set(job.name, printed ?? (await this.printer.print(job)));
    }
    return results;
  }

  close(): void {
    void this.worker?.terminate();
  }

  /** A worker that fails, or cannot start because we run from source, leaves its jobs to this thread. */
  private startWorker(): void {
    const url = new URL("./print-worker.js", import.meta.url);
    this.worker = new Worker(url, {
      workerData: this.settings,
      resourceLimits: WORKER_LIMITS,
    })
      .on("message", (reply: Reply) => {
        this.results.set(...reply);
        this.onWorkerEvent();
      })
      .on("error", () => {})
      .on("exit", () => {
        this.hasWorkerEnded = true;
        this.onWorkerEvent();
      });
    for (const offer of this.offers) this.share(offer);
  }

  private share(offer: Offer): void {
    if (!offer.job.config?.hasPlugins) this.worker?.postMessage(offer);
  }

  /** Waits for the worker's result. There is none if the worker has ended. */
  private async replyTo({ name }: Job): Promise<Printed | undefined> {
    while (!this.results.has(name) && !this.hasWorkerEnded) {
      await new Promise<void>((resolve) => (this.onWorkerEvent = resolve));
    }
    return this.results.get(name);
  }
}
