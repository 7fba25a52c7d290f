// The one place where text from a spec becomes Markdown. What it writes, Prettier leaves as it is.
import { printable } from "../../support/diagnostics/printable.js";

function oneLine(text: string): string {
  return printable(text.replace(/[\s\u0085]+/g, " ").trim());
}

/** More backticks than any run of them in the text. */
function fenceFor(text: string, shortest: number): string {
  let fence = "`".repeat(shortest);
  while (text.includes(fence)) fence += "`";
  return fence;
}

export function codeSpan(text: string): string {
  const content = oneLine(text) || '""';
  let fence = "`";
  const runs = new Set(content.match(/`+/g));
  while (runs.has(fence)) fence += "`";
  const padding = /^`|`$/.test(content) ? " " : "";
  return `${fence}${padding}${content}${padding}${fence}`;
}

export function codeBlock(language: string, code: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

function escaped(text: string): string {
  return text.replace(
    /[\\`*<[\]|~$]|&(?=#?\w+;)|\{(?=[{%])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    "\\$&",
  );
}

/** One line that shows as it is written. Of the author's markup, only plain code spans are kept. */
export function prose(text: string): string {
  return oneLine(text)
    .split(/(?<=^|[ (])`([^` <](?:[^`<]*[^` <])?)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? codeSpan(part) : escaped(part)))
    .join("")
    .replace(/^[-+#>=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/(?<= )#+$/, "\\$&");
}
