function exactJson(value: unknown): string {
  // `JSON.stringify` cannot write a bigint, so each one goes through as a string that no text can imitate.
  const mark = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return JSON.stringify(
    value,
    function (this: Record<string, unknown>, key, member: unknown) {
      const original = this[key];
      if (typeof original === "bigint") return `${mark}${original}`;
      const number = original instanceof Date ? original.getTime() : member;
      if (typeof number === "number" && !Number.isFinite(number)) {
        throw new RangeError(
          "JSON cannot hold NaN, Infinity or an invalid Date",
        );
      }
      return member;
    },
  ).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

/** As `JSON.stringify`, but it writes a bigint exactly, and throws where a value would turn into `null`. */
export function toJson(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (!text.includes("null")) return text;
  } catch {
    // A bigint, or a fault that the slower way meets again.
  }
  return exactJson(value);
}
