import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Spec } from "../load/spec.js";
import type { Api } from "../../model/api.js";
import { byText } from "../../support/words.js";
import type { ReadSettings } from "../../project/options.js";
import { contextOf } from "./context.js";
import { endpointsOf, withoutSharedIds } from "./endpoints.js";
import type { FunctionNamer } from "./function-names.js";
import { lowerOperation } from "./operations.js";
import { membersOf, readObject } from "./objects.js";
import { reportTwinPaths } from "./paths.js";
import { lowerCallbacks, lowerWebhooks, webhooksOf } from "./payloads.js";
import { refine } from "../refine/index.js";
import { reportSlowPatterns } from "../schema/slow-patterns.js";
import { Security } from "./security.js";
import { select } from "./selection.js";
import { lowerServers, lowerSwaggerServers } from "./servers.js";

/** Turns a spec of any version into the model. It reports each fault and goes on. */
export function lowerApi(
  spec: Spec,
  settings: ReadSettings,
  namer: FunctionNamer,
  report: Report,
): Api {
  const { root } = spec;
  const isSwagger = spec.version === "2.0";
  const context = contextOf(spec, settings, report);
  const { schemas } = context;
  readObject(root, "document", context);
  const components =
    (isSwagger
      ? undefined
      : readObject(root.get("components"), "components object", context)) ??
    root.get("components");
  const named = isSwagger ? root.get("definitions") : components.get("schemas");
  for (const node of membersOf(named, context)) schemas.declare(node);

  const servers = isSwagger
    ? lowerSwaggerServers(root.get("schemes"), context)
    : lowerServers(root.get("servers"), context);
  const security = new Security(
    isSwagger
      ? root.get("securityDefinitions")
      : components.get("securitySchemes"),
    context,
  );

  const calls = withoutSharedIds(
    endpointsOf(root.get("paths"), context),
    context,
  );
  const webhooks = isSwagger ? [] : webhooksOf(context);
  const chosen = select(calls, webhooks, settings, namer, context);

  reportTwinPaths(
    chosen.calls.map(({ item }) => item),
    context,
  );
  const operations = chosen.calls
    .map((endpoint) => lowerOperation(endpoint, servers, security, context))
    .sort((a, b) => byText(a.path, b.path) || byText(a.method, b.method));
  const payloads = [
    ...lowerWebhooks(chosen.webhooks, context),
    ...chosen.calls.flatMap((endpoint) => lowerCallbacks(endpoint, context)),
  ];

  const api: Api = {
    title: root.at("/info/title").text ?? "API",
    description: root.at("/info/description").text,
    servers,
    securitySchemes: security.schemes,
    operations,
    operationKeys: calls.flatMap(({ id, method, item }) =>
      [id ?? [], `${method} ${item.key}`].flat(),
    ),
    payloads,
    definitions: schemas.finish(),
  };
  const refined = refine(api, settings, report);
  reportSlowPatterns(schemas.slowPatterns, refined, settings.handlers, report);
  return refined;
}
