import { pathToFileURL } from "node:url";
import { it, vi } from "vitest";
import {
  checkout,
  commit,
  consumerOf,
  expectWorkingClient,
} from "../package/support.js";

// npm installs all of our development dependencies, and builds the package twice over.
vi.setConfig({ testTimeout: 900_000 });

it("works when installed from a git URL", async () => {
  const source = checkout();
  await commit(source);
  await expectWorkingClient(await consumerOf(`git+${pathToFileURL(source)}`));
});
