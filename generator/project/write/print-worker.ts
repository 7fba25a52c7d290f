// A worker of a `PrintQueue`. Any error ends it, and the main thread then meets that error itself.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import type { Offer, Reply } from "./print-queue.js";
import { Printer } from "./printer.js";

const printer = await Printer.open(workerData);

for await (const [message] of on(parentPort!, "message")) {
  const { job, isTaken }: Offer = message;
  if (Atomics.exchange(isTaken, 0, 1) === 1) continue;
  const reply: Reply = [job.name, await printer.print(job)];
  parentPort!.postMessage(reply);
}
