import type { Api } from "../../model/api.js";

declare const lastStage: unique symbol;

/** An API that has been through a stage. The next stage takes only this type, so a wrong order does not compile. */
export type After<Stage extends string> = Api & { readonly [lastStage]: Stage };

/** Marks the result of a stage, which the stage's return type names. */
export function finished<Stage extends string>(api: Api): After<Stage> {
  return api as After<Stage>;
}
