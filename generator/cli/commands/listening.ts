// What the commands that serve HTTP share.
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InvalidArgumentError } from "commander";
import { UsageError } from "../terminal/usage-error.js";

export const HOST = "127.0.0.1";

const PORT_FAULTS: Record<string, string> = {
  EADDRINUSE: "is in use",
  EACCES: "needs privileges",
};

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`);
  };
}

/** Listens on loopback only, and gives the URL. */
export async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, HOST), "listening").catch((error) => {
    const fault = PORT_FAULTS[error.code];
    if (!fault) throw error;
    throw new UsageError(
      `Port ${port} ${fault}. Choose another with --port, or let --port 0 pick a free one.`,
    );
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}
