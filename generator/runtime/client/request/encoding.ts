// Gives a call's options their wire form, under `fieldNames` and `scalars`.
import { encodedBy, type Codec } from "../../checks/codec.js";
import { CallError, isRefusal, refusalOf } from "../call-error.js";
import type { Input } from "../call-types.js";
import type { Draft, Drafter, Step } from "../operation.js";
import { draftOf } from "./request.js";

function encodedOption(options: Input, name: string, codec: Codec): unknown {
  const value = options[name as keyof Input];
  try {
    return value === undefined ? value : encodedBy(codec, value);
  } catch (cause) {
    throw refusalOf(cause, name);
  }
}

/** Comes between the body's check and its writer. */
export function encodedBody(codec: Codec): Step {
  return ({ options }) => {
    Object.assign(options, { body: encodedOption(options, "body", codec) });
  };
}

/** Drafts a request from its encoded parameters. `validate` sees them as they were given. */
export function encodedParameters(
  codecs: Readonly<Record<string, Codec>>,
  validate?: (request: Pick<Draft, "options">) => void,
): Drafter {
  return (client, options, ...rest) => {
    validate?.({ options });
    const groups = Object.entries(codecs).map(([group, codec]) => [
      group,
      encodedOption(options, group, codec),
    ]);
    try {
      return draftOf(
        client,
        { ...options, ...Object.fromEntries(groups) },
        ...rest,
      );
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const issues = error.issues.map((issue) => {
        const [group, name, ...inner] = issue.path;
        const names = codecs[group!]?.names;
        return names && typeof name === "string"
          ? { ...issue, path: [group!, names.programKey(name), ...inner] }
          : issue;
      });
      throw new CallError("invalid-request", { issues, cause: error.cause });
    }
  };
}
