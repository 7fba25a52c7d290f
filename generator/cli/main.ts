#!/usr/bin/env node
import Module from "node:module";

// Much of a small run is spent compiling our dependencies, which Node 22 and later can keep.
(Module as { enableCompileCache?: () => void }).enableCompileCache?.();

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// Imported only now, so that the compile cache holds it too.
const { runCommandLine } = await import("./program.js");
await runCommandLine();
