import { addCredential, secretOf } from "./credentials.js";
import { own } from "../../wire/members.js";
import type { Authorize, Scheme } from "../operation.js";

/** Sends the first alternative that can be met in full, and none of the others. */
export function withFirstOf(
  ...alternatives: readonly (readonly Scheme[])[]
): Authorize {
  return async (request) => {
    request.schemes = alternatives.flat();
    for (const schemes of alternatives) {
      if (!schemes.every(({ name }) => own(request.client.auth, name)))
        continue;
      const secrets = await Promise.all(
        schemes.map((scheme) => secretOf(request, scheme)),
      );
      if (!secrets.every(Boolean)) continue;
      schemes.forEach((scheme, index) =>
        addCredential(request, scheme, secrets[index]),
      );
      return;
    }
  };
}
