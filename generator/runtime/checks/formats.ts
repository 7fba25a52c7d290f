import { brokenRule } from "./walk.js";

export function hasFormat(
  value: string,
  name: string,
  test: (text: string) => boolean,
): boolean {
  return (
    test(value) || brokenRule(`a string in the format ${name}`, "format", name)
  );
}

export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}

export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(text);
}

export function isJsonPointer(text: string): boolean {
  return /^(?:\/|$)/.test(text) && !/~(?![01])/.test(text);
}

export function isRelativeJsonPointer(text: string): boolean {
  const rest = /^(?:0|[1-9]\d*)(.*)$/s.exec(text)?.[1];
  return rest !== undefined && (rest === "#" || isJsonPointer(rest));
}

export function isRegex(text: string): boolean {
  try {
    new RegExp(text, "u");
    return true;
  } catch {
    return false;
  }
}
