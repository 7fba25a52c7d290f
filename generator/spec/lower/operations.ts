import type { Operation, Server } from "../../model/api.js";
import { lowerRequestBody, lowerResponses } from "./bodies.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";
import { lowerParameter, mergeParameters } from "./parameters.js";
import { flagOf } from "./objects.js";
import { lowerRoute } from "./paths.js";
import { sdkNameOf } from "./sdk-names.js";
import type { Security } from "./security.js";
import { lowerServers, lowerSwaggerServers } from "./servers.js";
import { lowerPagingHints } from "./paging-hints.js";

function ownServers(
  { operation, pathItem }: Endpoint,
  context: Context,
): Server[] {
  if (context.spec.version === "2.0") {
    const schemes = operation.get("schemes");
    return schemes.items().length > 0
      ? lowerSwaggerServers(schemes, context)
      : [];
  }
  const servers = lowerServers(operation.get("servers"), context);
  return servers.length > 0
    ? servers
    : lowerServers(pathItem.get("servers"), context);
}

export function lowerOperation(
  endpoint: Endpoint,
  apiServers: readonly Server[],
  security: Security,
  context: Context,
): Operation {
  const { item, pathItem, operation, id, method, tags } = endpoint;
  const declared = mergeParameters(
    [pathItem.get("parameters"), operation.get("parameters")],
    context,
  );
  const parameters = declared.flatMap(
    (parameter) => lowerParameter(parameter, context) ?? [],
  );
  const ownSecurity = operation.get("security");
  const requirements =
    ownSecurity.value == null ? context.spec.root.get("security") : ownSecurity;
  const servers = ownServers(endpoint, context);
  const addresses = (list: readonly Server[]): string =>
    JSON.stringify(list.map(({ url, variables }) => [url, variables]));
  return {
    id,
    chosenAs: endpoint.chosenAs,
    isListed: endpoint.isListed,
    sdkName: sdkNameOf(endpoint, context.spec.root),
    method,
    tags,
    ...lowerRoute(item, parameters, context),
    summary: operation.get("summary").text ?? pathItem.get("summary").text,
    description:
      operation.get("description").text ?? pathItem.get("description").text,
    deprecated: flagOf(operation.get("deprecated"), context) ?? false,
    body: lowerRequestBody(operation, declared, context),
    responses: lowerResponses(operation, context),
    security: security.alternatives(requirements),
    scopes: security.scopes(requirements),
    servers: addresses(servers) === addresses(apiServers) ? [] : servers,
    pagingHints: lowerPagingHints(endpoint, context),
    at: operation.node,
  };
}
