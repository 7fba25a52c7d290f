import type { Output } from "../../kit/files/output.js";
import { pointerTo } from "../../support/links.js";
import { emitClientModule } from "./client.js";
import { addOperation } from "./operations/operation.js";
import { runtimeExports } from "./own-exports.js";
import { emitSecurity } from "./security.js";

/** `index.ts`, `createClient` and a function for each operation. */
export const output: Output = {
  entry: "index",
  claims: (plan) => [
    "ClientOptions",
    ...runtimeExports(plan).map(({ name }) => name),
  ],
  emit(plan, kit) {
    emitClientModule(plan, kit);
    emitSecurity(plan, kit);
    kit.spread(plan.operations, ({ module }) => module, addOperation);
    if (plan.shared) kit.module("index").add(pointerTo(plan.shared.folder));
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
