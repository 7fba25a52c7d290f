import type { Outline, Parsed } from "../../spec/load/parsed.js";
import { parseYaml } from "../../spec/load/yaml.js";
import { hashOf } from "../../support/hash.js";
import type { Cache } from "./cache.js";
import { ownFingerprint } from "./fingerprint.js";

/** A shorter text is parsed about as quickly as its entry is read from a file. */
const MIN_CACHED_LENGTH = 8192;

/** An outline as lists, which take a fraction of the time and the memory of its maps. */
type Listed = number | [offset: number, keys: string[], members: Listed[]];

interface Entry extends Omit<Parsed, "outline"> {
  /** As JSON. */
  readonly outline: string;
}

function listed({ offset, members }: Outline): Listed {
  if (!members) return offset;
  return [offset, [...members.keys()], [...members.values()].map(listed)];
}

function outlineOf(list: Listed): Outline {
  if (typeof list === "number") return { offset: list };
  const [offset, keys, lists] = list;
  let members: Outline["members"];
  return {
    offset,
    get members() {
      return (members ??= new Map(
        keys.map((key, index) => [key, outlineOf(lists[index]!)]),
      ));
    },
  };
}

export function parseYamlOnce(text: string, whole: Cache): Parsed {
  const cache = text.length < MIN_CACHED_LENGTH ? whole.inMemory() : whole;
  if (!cache.keepsAnything) return parseYaml(text);
  const key = hashOf("yaml", ownFingerprint(), text);
  let entry = cache.read<Entry>(key);
  if (!entry) {
    const parsed = parseYaml(text);
    entry = { ...parsed, outline: JSON.stringify(listed(parsed.outline)) };
    cache.write(key, entry);
  }
  return { ...entry, outline: outlineOf(JSON.parse(entry.outline)) };
}
