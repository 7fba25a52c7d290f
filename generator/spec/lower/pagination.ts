import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { ReadSettings } from "../../options.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";

export function checkPaginationKeys(
  endpoints: readonly Endpoint[],
  { pagination }: ReadSettings,
  { spec, report }: Context,
): void {
  if (pagination === "auto") return;
  const known = endpoints.flatMap(({ id, method, item }) =>
    [id ?? [], `${method} ${item.key}`].flat(),
  );
  for (const key of Object.keys(pagination)) {
    if (key === "*" || known.includes(key)) continue;
    report({
      code: "invalid-pagination",
      at: spec.root.get("paths"),
      message: `The pagination option names ${quoted(key)}, and no operation has that id.`,
      mend: suggestion(
        key,
        known,
        "Use the id as the spec writes it, or a method and path such as `GET /pets`.",
      ),
    });
  }
}
