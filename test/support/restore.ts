import { afterAll, vi } from "vitest";

const home = process.cwd();

// Test files share a process, so each must leave it as it was.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  process.chdir(home);
});
