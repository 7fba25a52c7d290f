import { SCHEMA_CODES } from "./schema-codes.js";

/** Every code, with its severity. An error is what makes right output impossible. */
export const CODES = {
  "unreadable-file": "error",
  "invalid-encoding": "error",
  "invalid-syntax": "error",
  "limit-exceeded": "error",
  "not-openapi": "error",
  "duplicate-key": "warning",
  "loose-indentation": "warning",
  "unquoted-string": "warning",

  "dangling-ref": "error",
  "circular-ref": "error",
  "remote-ref": "error",
  "inexact-ref": "warning",
  "unused-broken-ref": "warning",

  "invalid-overlay": "error",
  "unmatched-action": "warning",
  "unmatched-filter": "warning",
  "invalid-pagination": "error",
  "ignored-pagination": "warning",
  "possible-pagination": "warning",

  "invalid-structure": "error",
  "unknown-field": "warning",
  "invalid-field": "warning",
  "invalid-path": "warning",
  "undeclared-path-parameter": "warning",
  "unused-path-parameter": "warning",
  "duplicate-parameter": "warning",
  "ignored-parameter": "warning",
  "duplicate-operation-id": "warning",
  "unchecked-body": "warning",
  "invalid-server": "warning",
  "invalid-security": "warning",
  "invalid-example": "warning",

  "no-endpoint": "warning",
  "unread-text": "warning",
  "incomplete-page": "warning",
  "ambiguous-page": "warning",
  "repeated-endpoint": "warning",

  ...SCHEMA_CODES,
} as const;
