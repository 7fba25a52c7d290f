import type { Output } from "../../kit/files/output.js";
import { groupBy } from "../../support/collections.js";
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
    const byModule = groupBy(plan.operations, ({ module }) => module);
    for (const [path, operations] of byModule) {
      kit.excerpt(`${path}.ts`, operations, (module) => {
        for (const operation of operations) addOperation(operation, module);
      });
    }
    if (plan.shared) kit.module("index").add(pointerTo(plan.shared.folder));
    const exported = new Set([
      "client",
      ...byModule.keys(),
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
