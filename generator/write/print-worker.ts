// The second thread of a `PrintQueue`. Any error ends it, and the main thread then meets that error itself.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { take, type Offer, type Reply } from "./print-queue.js";
import { Printer } from "./printer.js";

const printer = await Printer.open(workerData);

for await (const [message] of on(parentPort!, "message")) {
  const offer: Offer = message;
  if (!take(offer)) continue;
  const reply: Reply = [offer.job.name, await printer.print(offer.job)];
  parentPort!.postMessage(reply);
}
