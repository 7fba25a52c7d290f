import { expect, it } from "vitest";
import {
  isLoginName,
  isSecretName,
  isSuspectField,
  isSuspectHeader,
  isSuspectInLog,
  isSuspectInPath,
} from "../../generator/runtime/wire/secret-names.js";

const TESTS = {
  login: isLoginName,
  secret: isSecretName,
  path: isSuspectInPath,
  header: isSuspectHeader,
  field: isSuspectField,
  log: isSuspectInLog,
};

it.each([
  ["access_token", "login secret path header field log"],
  ["apiKey", "login secret path header field log"],
  ["X-GitHub-Token", "secret path header field log"],
  ["next_token_secret", "secret path header field log"],
  ["secret_name", "path header field log"],
  ["Authorization", "secret header field log"],
  ["X-Auth-User", "header field log"],
  ["sid", "secret field log"],
  ["session_id", "field log"],
  ["Idempotency-Key", "field log"],
  ["X-Idempotency-Token", "log"],
  ["X-Page-Token", "log"],
  ["syncToken", "log"],
  ["jwt", "secret path header field log"],
  ["pin", "field log"],
  ["user_pwd", "field log"],
  ["cookie", "field log"],
  ["shipping", ""],
  ["author", "log"],
  ["keyword", "log"],
])("takes %s for: %s", (name, expected) => {
  const passed = Object.keys(TESTS).filter((kind) => TESTS[kind](name));
  expect(passed.join(" ")).toBe(expected);
});
