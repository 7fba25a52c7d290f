export function append<Key, Item>(
  lists: Map<Key, Item[]>,
  key: Key,
  item: Item,
): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** As `Map.groupBy`, which Node 20 lacks. An item whose key is `undefined` is left out. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | undefined,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return groups;
}

/** The starts, and all that they lead to. The way may have cycles. */
export function closureOf<Item>(
  starts: Iterable<Item>,
  next: (item: Item) => Iterable<Item>,
): Set<Item> {
  const reached = new Set(starts);
  for (const item of reached)
    for (const other of next(item)) reached.add(other);
  return reached;
}

/** A list or a record; `undefined` where it holds nothing. */
export function unlessEmpty<Value extends object>(
  value: Value,
): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
