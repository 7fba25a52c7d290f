// The one walk that decodes and encodes scalars. A guard leads it, and each scalar's check says what takes its place.
import { asResponse, run, type Check, type Key, type Walker } from "./walk.js";

type Container = Record<Key, unknown>;

/** Where the walk is. */
interface Place {
  readonly holder: Container;
  readonly key: Key;
  /** That of the holder. The root has none. */
  readonly outer?: Place;
}

function pathTo({ key, outer }: Place): Key[] {
  return outer ? [...pathTo(outer), key] : [];
}

/** The value with its scalars replaced. Only the containers on the way to one are copied. */
export function replaceScalars(value: unknown, check: Check): unknown {
  const root = { value };
  let place: Place = { holder: root, key: "value" };
  const copies = new Map<Container, Container>([[root, { value }]]);

  // The value itself stays as it is, since several checks may read one member.
  function put({ holder, key, outer }: Place, member: unknown): void {
    let copy = copies.get(holder);
    if (!copy) {
      copy = (Array.isArray(holder) ? [...holder] : { ...holder }) as Container;
      copies.set(holder, copy);
    }
    if (copy[key] === member) return;
    copy[key] = member;
    if (outer) put(outer, copy);
  }

  const replacer: Walker = {
    // A body that departs from its schema may still be delivered, so all of it is walked.
    isThorough: true,
    enter(key, member, memberCheck) {
      const outer = place;
      place = { holder: outer.holder[outer.key] as Container, key, outer };
      memberCheck(member);
      place = outer;
      return true;
    },
    fault() {},
    replace: (make) =>
      put(
        place,
        make(() => pathTo(place)),
      ),
  };
  asResponse(true, () => run(check, value, replacer));
  return copies.get(root)!["value"];
}
