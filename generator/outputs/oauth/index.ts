import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import type { Output } from "../../kit/files/output.js";
import { block, braces, invoke } from "../../kit/text/syntax.js";
import { quote, valueKey } from "../../kit/text/literals.js";
import { runtimeType, runtimeValue } from "../../kit/files/symbols.js";
import type { OAuthUrls } from "../../model/api.js";
import type { Plan } from "../../plan/plan.js";

const ENTRY = "oauth";

const GRANTS = [
  {
    name: "clientCredentials",
    options: "ClientCredentialsOptions",
    create: "clientCredentialsGrant",
    doc: "A value for `auth` that gets tokens for the program itself, and renews them.",
  },
  {
    name: "refreshToken",
    options: "RefreshTokenOptions",
    create: "refreshTokenGrant",
    doc: "A value for `auth` that gets a user's access tokens from a refresh token, and renews them.",
  },
] as const;

function oauthSchemes({ schemes }: Plan): [name: string, urls: OAuthUrls][] {
  return schemes.flatMap((scheme) =>
    scheme.kind === "token" && scheme.oauth
      ? [[scheme.name, scheme.oauth]]
      : [],
  );
}

/** Declares the URLs of each scheme, and gives the constant's name. */
function declareUrls(module: Module): string {
  const members = oauthSchemes(module.plan).map(([scheme, urls]) => {
    const fields = Object.entries(urls).map(
      ([key, url]) => url && `${key}: ${quote(url)}`,
    );
    return `${valueKey(scheme)}: ${braces(fields)}`;
  });
  const name = module.local("urls");
  module.add(
    `const ${name}: ${module.use(runtimeType("oauth", "SchemeUrls"))} = ${block(members, ",")};`,
  );
  return name;
}

/** `oauth.ts`, where the spec has an OAuth 2 or OpenID scheme. */
export const output: Output = {
  entry: ENTRY,
  claims: (plan) =>
    oauthSchemes(plan).length > 0
      ? [
          ...GRANTS.flatMap(({ name, options }) => [name, options]),
          "TokenSource",
        ]
      : [],
  emit(plan, kit) {
    if (oauthSchemes(plan).length === 0) return;
    const module = kit.module(ENTRY);
    module.reexport(
      ...[...GRANTS.map(({ options }) => options), "TokenSource"].map((name) =>
        runtimeType("oauth", name),
      ),
    );
    const urls = declareUrls(module);
    for (const { name, options, create, doc } of GRANTS) {
      module.add({
        kind: StructureKind.Function,
        name,
        isExported: true,
        docs: [doc],
        parameters: [
          { name: "options", type: module.use(runtimeType("oauth", options)) },
        ],
        returnType: module.use(runtimeType("oauth", "TokenSource")),
        statements: `return ${invoke(module.use(runtimeValue("oauth", create)), "options", urls)};`,
      });
    }
  },
};
