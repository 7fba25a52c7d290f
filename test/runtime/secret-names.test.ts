import { expect, it } from "vitest";
import {
  isLoginName,
  isSecretName,
  isSuspectField,
  isSuspectHeader,
  isSuspectInPath,
} from "../../generator/runtime/wire/secret-names.js";

const TESTS = {
  login: isLoginName,
  secret: isSecretName,
  path: isSuspectInPath,
  header: isSuspectHeader,
  field: isSuspectField,
};

it.each([
  ["access_token", "login secret path header field"],
  ["apiKey", "login secret path header field"],
  ["X-GitHub-Token", "secret path header field"],
  ["next_token_secret", "secret path header field"],
  ["secret_name", "path header field"],
  ["Authorization", "secret header field"],
  ["X-Auth-User", "header field"],
  ["sid", "secret field"],
  ["session_id", "field"],
  ["Idempotency-Key", "field"],
  ["X-Idempotency-Token", ""],
  ["X-Page-Token", ""],
  ["syncToken", ""],
  ["author", ""],
  ["keyword", ""],
])("takes %s for: %s", (name, expected) => {
  const passed = Object.keys(TESTS).filter((kind) => TESTS[kind](name));
  expect(passed.join(" ")).toBe(expected);
});
