import type { Output } from "../../kit/files/output.js";
import { emitClientModule, OWN_NAMES } from "./client.js";
import { addOperation } from "./operations/operation.js";
import { emitSecurity } from "./security.js";

/** `index.ts`, `createClient` and a function for each operation. */
export const output: Output = {
  entry: "index",
  // Without these options, `JSON.parse` gives what the guards expect.
  claims: ({ settings }) =>
    settings.dates || settings.int64 === "bigint"
      ? [...OWN_NAMES, "parseJson"]
      : OWN_NAMES,
  emit(plan, kit) {
    emitClientModule(plan, kit);
    emitSecurity(plan, kit);
    for (const operation of plan.operations) {
      addOperation(operation, kit.module(operation.module));
    }
    const exported = new Set([
      "client",
      ...plan.operations.map(({ module }) => module),
      ...plan.definitions.flatMap((one) => [
        one.typesModule,
        one.validatorsModule,
        ...(plan.settings.jsonSchemas ? ["schemas"] : []),
      ]),
    ]);
    for (const path of [...exported].sort())
      kit.module("index").reexportAll(path);
  },
};
