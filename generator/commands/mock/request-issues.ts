import { unescape } from "node:querystring";
import type { Content, Operation, Parameter } from "../../model/api.js";
import type { Definitions, Schema } from "../../model/schema.js";
import type { Issue } from "../../runtime/checks/issues.js";
import { Coercion, parsedJson } from "./coerce.js";
import {
  decodeForm,
  pairsOf,
  stem,
  StyleReader,
  type Decode,
  type Pair,
} from "./styles.js";

export interface ReceivedRequest {
  /** The path values, as they were sent. */
  readonly path: Readonly<Record<string, string>>;
  /** Without the `?`. */
  readonly query: string;
  readonly headers: Headers;
  readonly body: Blob;
}

/** The first step of an issue's path, named as in a call's options. */
const PLACES = {
  path: "path",
  query: "query",
  querystring: "query",
  header: "headers",
  cookie: "cookies",
};
const verbatim: Decode = (sent) => sent;
const MALFORMED = Symbol();

function json(text: string): unknown {
  const value = parsedJson(text);
  return value === undefined ? MALFORMED : value;
}

/** Compares requests with what their operations declare. */
export class RequestChecker {
  private readonly coercion: Coercion;
  /** The query parameters that carry credentials. */
  private readonly credentials: readonly string[];

  constructor(definitions: Definitions, credentials: readonly string[]) {
    this.coercion = new Coercion(definitions);
    this.credentials = credentials;
  }

  parameterIssues(
    { parameters }: Operation,
    request: ReceivedRequest,
  ): Issue[] {
    return parameters.flatMap((parameter) => {
      const others = [
        ...this.credentials,
        ...parameters.map(({ name }) => name),
      ];
      const value = this.parameterValue(parameter, request, others);
      const path = [PLACES[parameter.in], parameter.name];
      if (value !== undefined)
        return this.issuesAt(path, parameter.schema, value);
      if (parameter.in === "path")
        return [
          { path, message: `Expected a value in the ${parameter.style} style` },
        ];
      return parameter.required
        ? [{ path, message: "Expected this required parameter" }]
        : [];
    });
  }

  async bodyIssues(
    content: Content,
    { body, headers }: ReceivedRequest,
  ): Promise<Issue[]> {
    const { schema } = content;
    switch (content.format) {
      case "json":
        return this.issuesAt(["body"], schema, json(await body.text()));
      case "text":
        return this.issuesAt(
          ["body"],
          schema,
          this.coercion.typed(await body.text(), schema),
        );
      case "form":
        return this.issuesAt(
          ["body"],
          schema,
          this.form(
            content,
            pairsOf(await body.text(), "&", decodeForm),
            decodeForm,
          ),
        );
      case "multipart": {
        const type = headers.get("content-type") ?? "";
        if (!/^multipart\/form-data/i.test(type)) return [];
        const parts = await new Response(body, {
          headers: { "content-type": type },
        })
          .formData()
          .catch(() => undefined);
        if (!parts)
          return [
            {
              path: ["body"],
              message: "Expected well-formed multipart/form-data",
            },
          ];
        const pairs = await Promise.all(
          [...parts].map(([name, part]) => this.partPair(schema, name, part)),
        );
        return this.issuesAt(
          ["body"],
          schema,
          this.form(content, pairs, verbatim),
        );
      }
      case "lines": {
        const lines = (await body.text())
          .replaceAll("\u001e", "")
          .split("\n")
          .filter((line) => line.trim() !== "");
        return lines
          .flatMap((line, index) =>
            this.issuesAt(["body", index], schema, json(line)),
          )
          .slice(0, 100);
      }
      default:
        return [];
    }
  }

  private issuesAt(
    path: Issue["path"],
    schema: Schema,
    value: unknown,
  ): Issue[] {
    if (value === MALFORMED)
      return [{ path, message: "Expected well-formed JSON" }];
    return this.coercion
      .issues(schema, value)
      .map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
  }

  private parameterValue(
    parameter: Parameter,
    request: ReceivedRequest,
    others: readonly string[],
  ): unknown {
    const { name, schema, mediaType } = parameter;
    const { query, headers } = request;
    const isRaw = parameter.in === "header" || parameter.style === "cookie";
    const decode =
      parameter.in === "query" ? decodeForm : isRaw ? verbatim : unescape;
    if (parameter.in === "querystring" && mediaType?.endsWith("urlencoded")) {
      const pairs = pairsOf(query, "&", decodeForm).filter(
        ([key]) => !this.credentials.includes(key),
      );
      return query === ""
        ? undefined
        : this.form({ schema, encodings: [] }, pairs, decodeForm);
    }
    const source = {
      path: () => request.path[name],
      querystring: () => query || undefined,
      header: () =>
        [...headers].find(([key]) => key === name.toLowerCase())?.[1],
      query: () => pairsOf(query, "&", decode),
      cookie: () => pairsOf(headers.get("cookie") ?? "", /;\s*|&/, decode),
    }[parameter.in]();
    if (mediaType === undefined) {
      const reader = new StyleReader(this.coercion, decode);
      if (typeof source === "string") return reader.fromText(parameter, source);
      return source && reader.fromPairs(parameter, source, others);
    }
    const sent = Array.isArray(source)
      ? source.find(([key]) => key === name)?.[1]
      : source;
    if (sent === undefined) return undefined;
    return mediaType.endsWith("json")
      ? json(decode(sent))
      : this.coercion.typed(decode(sent), schema);
  }

  /** A part with a file name is text all the same, unless its field takes a file. */
  private async partPair(
    schema: Schema,
    name: string,
    part: string | Blob,
  ): Promise<Pair> {
    const { coercion } = this;
    const field = coercion.member(
      schema,
      coercion.keys(schema).includes(name) ? name : stem(name),
    );
    const item = coercion.member(field, 0);
    const isFile =
      coercion.takesBytes(field) ||
      (coercion.allows(field, "array") && coercion.takesBytes(item));
    return [
      name,
      typeof part === "string" || isFile ? part : await part.text(),
    ];
  }

  private form(
    { schema, encodings }: Pick<Content, "schema" | "encodings">,
    pairs: readonly Pair[],
    decode: Decode,
  ): unknown {
    const { coercion } = this;
    const reader = new StyleReader(coercion, decode);
    const declared = [...new Set(coercion.keys(schema))];
    const read = (name: string, from: readonly Pair[]): Pair[] => {
      const style = encodings.find(
        (encoding) => encoding.name === name,
      )?.serialization;
      const field = {
        style: "form" as const,
        explode: true,
        ...style,
        name,
        schema: coercion.member(schema, name),
      };
      const value = reader.fromPairs(field, from, declared);
      return value === undefined ? [] : [[name, value]];
    };
    const isDeclared = ([key]: Pair): boolean =>
      declared.includes(key) || declared.includes(stem(key));
    const fields = declared.flatMap((name) =>
      read(
        name,
        pairs.filter(
          (pair) =>
            pair[0] === name || stem(pair[0]) === name || !isDeclared(pair),
        ),
      ),
    );
    // The members of an exploded object are not fields of the form.
    const exploded = new Set(
      fields.flatMap(([name, value]) =>
        pairs.some(([key]) => key === name || stem(key) === name)
          ? []
          : Object.keys(value as object),
      ),
    );
    const undeclared = new Map<string, Pair[]>();
    for (const pair of pairs.filter(
      (pair) => !isDeclared(pair) && !exploded.has(stem(pair[0])),
    )) {
      if (!undeclared.get(stem(pair[0]))?.push(pair))
        undeclared.set(stem(pair[0]), [pair]);
    }
    return Object.fromEntries([
      ...fields,
      ...[...undeclared].flatMap(([name, own]) => read(name, own)),
    ]);
  }
}
