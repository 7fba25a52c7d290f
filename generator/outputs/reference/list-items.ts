import {
  codeSpan,
  prose,
  type SecurityScheme,
  type Server,
} from "../../kit/index.js";

/** The words of a description's first paragraph, without links and bold type. The doc comments hold all of it. */
export function lead(description = ""): string {
  const paragraphs = description.split(/\n\s*\n/).map((text) => text.trim());
  const isProse = (text: string): boolean => /^(?!#+ .*$|[>|]|```)./.test(text);
  return prose(
    (paragraphs.find(isProse) ?? paragraphs[0]!)
      .replace(/(?<![\w`])\[([^[\]]+)\]\([^\s()]+\)/g, "$1")
      .replace(/(?<![^\s(])\*\*(\w[^*]*)\*\*/g, "$1"),
  );
}

/** `- label: fact, fact. Description`, where the label and the facts are Markdown already. */
export function listItem(
  label: string,
  facts: readonly (string | false)[],
  description?: string,
): string {
  return `- ${label}: ${facts.filter(Boolean).join(", ")}. ${lead(description)}`.trimEnd();
}

export function serverItem({
  name,
  url,
  description,
  variables,
}: Server): string {
  const rows = variables.map((variable) =>
    listItem(
      codeSpan(variable.name),
      [
        variable.values?.map(codeSpan).join(" or ") ?? false,
        `default ${codeSpan(variable.default)}`,
      ],
      variable.description,
    ),
  );
  return [listItem(codeSpan(name), [codeSpan(url)], description), ...rows].join(
    "\n  ",
  );
}

export function schemeItem(scheme: SecurityScheme): string {
  const usage =
    scheme.kind === "apiKey"
      ? `a key, sent in the ${scheme.in} as ${codeSpan(scheme.parameter)}`
      : scheme.kind === "basic"
        ? "`{ username, password }`, sent as `Authorization: Basic`"
        : `a token, sent as ${codeSpan(`Authorization: ${scheme.prefix}`)}`;
  return listItem(codeSpan(scheme.name), [usage], scheme.description);
}
