import type { OAuthUrls } from "../../model/api.js";
import type { SpecNode } from "../load/node.js";
import type { OpenApiObject } from "./objects.js";

/** The flows that act for a user, and so give refresh tokens. */
const USER_FLOWS = ["authorizationCode", "password", "deviceAuthorization"];

function firstUrl(fields: readonly SpecNode[]): string | undefined {
  return fields.map(({ text }) => text?.trim()).find(Boolean);
}

/** A server has one token endpoint as a rule, so the URL of one flow stands in for a flow that is not declared. */
export function lowerOAuthUrls(scheme: OpenApiObject): OAuthUrls {
  const flows = scheme.get("flows");
  const machine = flows.get("clientCredentials");
  const users = USER_FLOWS.map((name) => flows.get(name));
  // In Swagger 2.0, a scheme is its only flow.
  const swagger = scheme.node;
  return {
    tokenUrl: firstUrl(
      [machine, ...users, swagger].map((flow) => flow.get("tokenUrl")),
    ),
    refreshUrl: firstUrl(
      [...users, machine, flows.get("implicit"), swagger].flatMap((flow) => [
        flow.get("refreshUrl"),
        flow.get("tokenUrl"),
      ]),
    ),
    discoveryUrl: firstUrl([
      scheme.get("openIdConnectUrl"),
      scheme.get("oauth2MetadataUrl"),
    ]),
  };
}
