import { misspelt, suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { isHttpToken } from "../../support/words.js";
import { stepsOf, type SpecNode } from "../load/node.js";
import type { SecurityScheme } from "../../model/api.js";
import type { Context } from "./context.js";
import { lowerOAuthUrls } from "./oauth.js";
import { itemsOf, membersOf, readObject } from "./objects.js";

const KEY_LOCATIONS = ["header", "query", "cookie"] as const;

const HTTP_SCHEMES = ["basic", "bearer", "digest", "negotiate"];

/** The scopes that the flows of an OAuth 2 scheme list. In Swagger 2.0, a scheme is its only flow. */
function listedScopes(scheme: SpecNode): string[] {
  return [scheme, ...scheme.get("flows").members()]
    .flatMap((flow) => flow.get("scopes").members())
    .map(({ key }) => key)
    .filter((key) => key !== "$ref");
}

function lowerScheme(
  node: SpecNode,
  context: Context,
): SecurityScheme | undefined {
  const object = readObject(node, "security scheme", context);
  if (!object) return undefined;
  const common = {
    name: node.key,
    description: object.get("description").text,
  };
  const refuse = (field: string, mend: string): undefined =>
    void context.report({
      code: "invalid-security",
      at: object.get(field),
      message: `The security scheme ${quoted(node.key)} has no usable \`${field}\`, so its credentials are never sent.`,
      mend,
    });
  const type = object.get("type").text?.trim().toLowerCase();
  const scheme = (type === "http" ? object.get("scheme").text : type) ?? "";
  const lower = scheme.toLowerCase();
  // TLS carries this one, and `fetch` has no say in it.
  if (type === "mutualtls") return undefined;
  if (type === "apikey") {
    const written = object.get("in").text?.trim().toLowerCase();
    const location = KEY_LOCATIONS.find((name) => name === written);
    const parameter = object.get("name").text;
    if (!location) return refuse("in", "Set it to header, query or cookie.");
    if (!parameter || (location === "header" && !isHttpToken(parameter))) {
      return refuse("name", `Give the name of the ${location} parameter.`);
    }
    return { ...common, kind: "apiKey", in: location, parameter };
  }
  if (lower === "basic") return { ...common, kind: "basic" };
  if (lower === "bearer") return { ...common, kind: "token", prefix: "Bearer" };
  if (lower === "oauth2" || lower === "openidconnect") {
    const oauth = lowerOAuthUrls(object);
    return { ...common, kind: "token", prefix: "Bearer", oauth };
  }
  if (type !== "http") {
    return refuse(
      "type",
      "Set it to apiKey, http, oauth2, openIdConnect or mutualTLS.",
    );
  }
  const meant = misspelt(lower, HTTP_SCHEMES);
  if (meant && meant !== lower && isHttpToken(scheme)) {
    context.report({
      code: "invalid-security",
      at: object.get("scheme"),
      message: `${quoted(scheme)} is not a known HTTP scheme. It is sent as it is spelt.`,
      mend: `Did you mean ${quoted(meant)}?`,
    });
  }
  return isHttpToken(scheme)
    ? { ...common, kind: "token", prefix: scheme }
    : refuse("scheme", "Set it to bearer, basic or another HTTP scheme.");
}

/** In 3.2, a requirement may name its scheme by a reference. */
function schemeName(key: string): string {
  const isReference = key.startsWith("#/components/securitySchemes/");
  return isReference ? stepsOf(key).at(-1)! : key;
}

/** An API's security schemes, and the requirements that name them. */
export class Security {
  readonly schemes: readonly SecurityScheme[];
  readonly #declared: readonly string[];
  readonly #scopes: ReadonlyMap<string, readonly string[]>;
  readonly #context: Context;

  constructor(definitions: SpecNode, context: Context) {
    const nodes = membersOf(definitions, context);
    this.schemes = nodes.flatMap((node) => lowerScheme(node, context) ?? []);
    this.#declared = nodes.map(({ key }) => key);
    this.#scopes = new Map(nodes.map((node) => [node.key, listedScopes(node)]));
    this.#context = context;
  }

  /** In the spec's order of preference, except that sending nothing comes last. */
  alternatives(list: SpecNode): string[][] {
    const alternatives = itemsOf(list, this.#context).map((requirement) => {
      const isBare = typeof requirement.value === "string";
      return (isBare ? [requirement] : membersOf(requirement, this.#context))
        .map((node) => this.#nameOf(isBare ? node.text! : node.key, node))
        .filter((name) => this.schemes.some((scheme) => scheme.name === name));
    });
    const distinct = new Map(
      alternatives.map((names) => [JSON.stringify(names), names]),
    );
    return [...distinct.values()].sort((a, b) => +!a.length - +!b.length);
  }

  /** It reports nothing, since `alternatives` reads the same list. */
  scopes(list: SpecNode): Map<string, string[]>[] {
    return list.items().map((requirement) => {
      const { value } = requirement;
      if (typeof value === "string") return new Map([[schemeName(value), []]]);
      return new Map(
        requirement
          .members()
          .map((node) => [
            schemeName(node.key),
            node.items().flatMap(({ text }) => text ?? []),
          ]),
      );
    });
  }

  #nameOf(key: string, at: SpecNode): string {
    const name = schemeName(key);
    if (!this.#declared.includes(name)) {
      this.#context.report({
        code: "invalid-security",
        at,
        message: `No security scheme is named ${quoted(name)}, so no credentials are sent for it.`,
        mend: suggestion(
          name,
          this.#declared,
          "Declare the scheme, or remove it here.",
        ),
        isError: misspelt(name, this.#declared) !== undefined,
      });
    }
    if (at.key === key) this.#checkScopes(name, at);
    return name;
  }

  #checkScopes(name: string, list: SpecNode): void {
    const { report } = this.#context;
    if (list.text) {
      report({
        code: "invalid-security",
        at: list,
        message: "Scopes must be a list, so none is asked for.",
        mend: "Write them as a list, or [] for none.",
      });
    }
    const listed = this.#scopes.get(name) ?? [];
    for (const at of listed.length > 0 ? list.items() : []) {
      const { text } = at;
      if (text === undefined || listed.includes(text)) continue;
      report({
        code: "invalid-security",
        at,
        message: `No flow of ${quoted(name)} lists the scope ${quoted(text)}. It is asked for as it is spelt.`,
        mend: suggestion(text, listed, "Add it to the `scopes` of the flow."),
      });
    }
  }
}
