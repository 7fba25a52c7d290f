import type { OperationPlan } from "../../../../plan/plan.js";

const HTML_TYPE = /^\s*(text\/html|application\/xhtml\+xml)/i;
const HTML_START = /^\s*(<!--[^]*?-->\s*)?<(!doctype html|html|head|body)/i;

/** Whether an answer is an HTML page where no success is one: a sign-in page, a proxy's, or a web app's own. */
export function isStrayPage(
  { successes }: OperationPlan,
  contentType: string | undefined,
  body?: Buffer,
): boolean {
  const isPage =
    HTML_TYPE.test(contentType ?? "") ||
    HTML_START.test(body?.toString("utf8", 0, 1024) ?? "");
  return (
    isPage &&
    !successes.some(({ contents }) =>
      contents.some(({ mediaType }) => HTML_TYPE.test(mediaType)),
    )
  );
}
