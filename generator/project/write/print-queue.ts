import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Job, Printed, Printer, PrinterSettings } from "./printer.js";

/** A job that every worker is sent. The one that first sets `isTaken` does it. */
export interface Offer {
  readonly job: Job;
  readonly isTaken: Int32Array;
}

export type Reply = readonly [name: string, printed: Printed];

/** Each worker must load and warm its own ts-morph and formatter, which pays past this many characters to render. */
const WORK_FOR_ONE = 2_000_000;
const WORK_FOR_TWO = 16_000_000;
/** Formatting a character takes about as long as rendering this many. */
const FORMATTING_COST = 6;

/** Printing keeps little but leaves much garbage, which V8 collects sooner in a smaller heap. */
const WORKER_LIMITS = {
  maxOldGenerationSizeMb: 768,
  maxYoungGenerationSizeMb: 24,
};

function workOf({ source, config }: Job): number {
  return source.length * (config ? FORMATTING_COST : 1);
}

/** Node's permission model may forbid threads. */
function canUseThreads(): boolean {
  return (
    availableParallelism() > 1 && process.permission?.has("worker") !== false
  );
}

/**
 * Prints the files of a client. Once there is enough work, workers print while this thread emits the rest. Each job's
 * result is the same on any thread.
 */
export class PrintQueue {
  private readonly settings: PrinterSettings;
  private readonly printer: Printer;
  private readonly results = new Map<string, Printed>();
  private readonly jobs: Job[] = [];
  private readonly offers = new Map<Job, Offer>();
  private readonly workers: Worker[] = [];
  private work = 0;
  private hasWorkerEnded = false;
  private onWorkerEvent = (): void => {};

  constructor(settings: PrinterSettings, printer: Printer) {
    this.settings = settings;
    this.printer = printer;
  }

  add(job: Job): void {
    const known = this.printer.known(job);
    if (known) return void this.results.set(job.name, known);
    this.jobs.push(job);
    if (!job.config?.hasPlugins) this.offer(job);
    if (this.workers.length < this.workersWanted()) this.startWorker();
  }

  /** Does what is left, and gives every file by its name. */
  async drain(
    onProgress?: (step: string) => void,
  ): Promise<Map<string, Printed>> {
    const { jobs, results } = this;
    for (const [index, job] of jobs.entries()) {
      onProgress?.(`printing ${index + 1} of ${jobs.length}`);
      const printed = await this.replyTo(job);
      results.set(job.name, printed ?? (await this.printer.print(job)));
    }
    return results;
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private offer(job: Job): void {
    const offer = { job, isTaken: new Int32Array(new SharedArrayBuffer(4)) };
    this.offers.set(job, offer);
    this.work += workOf(job);
    for (const worker of this.workers) worker.postMessage(offer);
  }

  private workersWanted(): number {
    if (this.work < WORK_FOR_ONE || this.hasWorkerEnded || !canUseThreads())
      return 0;
    return this.work < WORK_FOR_TWO ? 1 : 2;
  }

  /** A worker that fails, or cannot start because we run from source, leaves all jobs to this thread. */
  private startWorker(): void {
    const url = new URL("./print-worker.js", import.meta.url);
    const worker = new Worker(url, {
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
        this.close();
        this.onWorkerEvent();
      });
    this.workers.push(worker);
    for (const offer of this.offers.values()) worker.postMessage(offer);
  }

  /** Waits for a worker's result. There is none if no worker was sent the job, or if one has ended. */
  private async replyTo(job: Job): Promise<Printed | undefined> {
    const isSent = this.workers.length > 0 && this.offers.has(job);
    while (isSent && !this.results.has(job.name) && !this.hasWorkerEnded) {
      await new Promise<void>((resolve) => (this.onWorkerEvent = resolve));
    }
    return this.results.get(job.name);
  }
}
