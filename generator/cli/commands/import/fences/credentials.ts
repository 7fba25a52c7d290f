// Fern and ReadMe give a credential as a header parameter. OpenAPI ignores one that is named `Authorization`.
import {
  compact,
  fieldsOf,
  listOf,
  operationsOf,
  type Fields,
} from "../fragment.js";
import { freeName, schemeNameOf } from "../names.js";

/** How Fern describes a header that it has made of a security scheme. */
const OF_SCHEME = /^\w+ authentication of the form\b/;

function isAuthorization({ name }: Fields): boolean {
  return String(name).toLowerCase() === "authorization";
}

function isCredential(parameter: Fields): boolean {
  return (
    parameter.in === "header" &&
    (isAuthorization(parameter) ||
      OF_SCHEME.test(String(parameter.description)))
  );
}

/** Where the page does not name the scheme, the caller gives the header's whole value. */
function schemeOf(parameter: Fields): Fields {
  const { name, description, example, schema } = parameter;
  const words = [description, example, fieldsOf(schema).default].join(" ");
  const scheme = /\b(bearer|basic)\b/i.exec(words)?.[1]?.toLowerCase();
  return compact(
    scheme && isAuthorization(parameter)
      ? { type: "http", scheme, description }
      : { type: "apiKey", in: "header", name, description },
  );
}

function hasSecurity(operation: Fields, document: Fields): boolean {
  return listOf(operation.security ?? document.security).some(
    (requirement) => Object.keys(fieldsOf(requirement)).length > 0,
  );
}

/** Makes security schemes of the credentials among the parameters, for each operation that has no scheme. */
export function declareCredentials(document: Fields): void {
  for (const operation of operationsOf(document)) {
    const parameters = listOf(operation.parameters).map(fieldsOf);
    const credentials = parameters.filter(isCredential);
    if (credentials.length === 0 || hasSecurity(operation, document)) continue;
    const components = fieldsOf((document.components ??= {}));
    const schemes = fieldsOf((components.securitySchemes ??= {}));
    const names = credentials.map(schemeOf).map((scheme) => {
      const taken = new Set(Object.keys(schemes));
      const name = freeName([schemeNameOf(scheme)], taken);
      schemes[name] = scheme;
      return name;
    });
    const isOptional = credentials.every(({ required }) => required !== true);
    operation.security = [
      Object.fromEntries(names.map((name) => [name, []])),
      ...(isOptional ? [{}] : []),
    ];
    operation.parameters = parameters.filter((one) => !isCredential(one));
  }
}
