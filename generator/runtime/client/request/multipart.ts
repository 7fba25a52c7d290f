import { bodyStep } from "./bodies.js";
import { fieldsOf } from "./forms.js";
import { entriesOf, own } from "../../wire/members.js";
import type { Step, Style } from "../operation.js";
import { randomId } from "../../wire/random-id.js";
import { isComposite, textOf } from "./styles.js";
import { toJson } from "../../wire/to-json.js";
import { uploadBlob } from "../transport/uploads.js";
import { isJsonType } from "../../wire/media-types.js";

/** A field's declared media types, or its style. */
type Encoding = string | Style;

interface Part {
  readonly name: string;
  readonly content: string | Blob;
  readonly type?: string | undefined;
}

function fileOf(value: unknown): Blob | undefined {
  if (value instanceof Blob) return value;
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value)
    ? new Blob([value as ArrayBuffer])
    : undefined;
}

function partOf(name: string, value: unknown, declared = ""): Part {
  const types = declared.split(",").map((type) => type.trim());
  const exact = types.find((type) => type && !type.includes("*"));
  const file = fileOf(value);
  if (file) {
    // One declared type is the part's type. Among several, the file's own type chooses.
    const isFixed = exact === declared && exact !== "application/octet-stream";
    const type = isFixed ? exact : file.type || exact;
    return { name, content: file, type: type ?? "application/octet-stream" };
  }
  const type = exact ?? (isComposite(value) ? "application/json" : undefined);
  const content = isJsonType(type) ? toJson(value) : textOf(value);
  return { name, content, type };
}

function partsOf(name: string, value: unknown, encoding?: Encoding): Part[] {
  const items = entriesOf([value].flat()).map(([, item]) => item);
  if (typeof encoding !== "function") {
    return items.map((item) => partOf(name, item, encoding));
  }
  if (items.some(fileOf)) return partsOf(name, value);
  const pairs = new URLSearchParams(encoding(name, value, encodeURIComponent));
  const parts: Part[] = [];
  pairs.forEach((content, key) => parts.push({ name: key, content }));
  return parts;
}

/** As browsers escape a name, so that it cannot end its header. */
function quoted(text: string): string {
  return `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

function headOf({ name, content, type }: Part): string {
  const file =
    typeof content === "string"
      ? ""
      : `; filename=${quoted((content as { name?: string }).name || "blob")}`;
  const typeLine = type
    ? `Content-Type: ${type.replace(/[\r\n]/g, "")}\r\n`
    : "";
  return `Content-Disposition: form-data; name=${quoted(name)}${file}\r\n${typeLine}\r\n`;
}

/** Written here because `FormData` cannot give a part a type without making it a file. Files are not copied. */
export function multipartBody(
  encodings?: Readonly<Record<string, Encoding>>,
  mediaType = "multipart/form-data",
): Step {
  return bodyStep((body, request) => {
    const boundary = randomId();
    const pieces = fieldsOf(body)
      .flatMap(([name, value]) =>
        partsOf(name, value, own(encodings, name) as Encoding | undefined),
      )
      .flatMap((part) => [
        `--${boundary}\r\n${headOf(part)}`,
        part.content,
        "\r\n",
      ]);
    // A type that the caller set would lack the boundary.
    request.headers.delete("content-type");
    const content = new Blob([...pieces, `--${boundary}--\r\n`]);
    return {
      content: uploadBlob(request, content),
      mediaType: `${mediaType}; boundary=${boundary}`,
    };
  });
}
