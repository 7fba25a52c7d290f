// What the commands that serve HTTP share.
import { InvalidArgumentError } from "commander";
import { UsageError } from "../terminal/usage-error.js";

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

/** What to throw where a server could not listen. */
export function listeningError(
  error: NodeJS.ErrnoException,
  port: number,
): Error {
  const fault = PORT_FAULTS[error.code ?? ""];
  if (!fault) return error;
  return new UsageError(
    `Port ${port} ${fault}. Choose another with --port, or let --port 0 pick a free one.`,
  );
}
