// Where a person's work goes. It is `localStorage`, except that saving never fails: an item that the browser
// refuses waits here, reads back like any other, and is written once there is room. Meanwhile it has a copy in
// `sessionStorage`, which has a quota of its own and outlasts a reload.
//
// Each item has a key of its own, so that two tabs never overwrite each other's lists. The earlier versions of
// the item KEY are the items KEY/NAME.

import { useLayoutEffect, useReducer } from "preact/hooks";
import { isSame, membersOf, randomName, read, storedKeys, write } from "./storage";

interface Unsaved {
  value: object;
  /** What the browser held when this tab last looked, to tell what other tabs have changed since. */
  base: unknown;
}

const unsavedKey = "unsaved";
const unsaved = new Map<string, Unsaved>();
let outlastsReload = true;

/** Renders the page again. */
export let refresh: () => void = () => undefined;

export const newVersionKey = (key: string) => `${key}/${randomName()}`;

/** Takes in what another tab has saved. Where both tabs changed one member, this tab's becomes a version. */
function merge(key: string, item: Unsaved): object {
  const stored = read(key);
  const [mine, base] = [membersOf(item.value), membersOf(item.base)];
  const theirs = Object.entries(membersOf(stored)).filter(([name, value]) => !isSame(value, base[name]));
  if (theirs.some(([name, value]) => !isSame(mine[name], base[name]) && !isSame(mine[name], value))) {
    const version = { reason: "Before a change in another tab", savedAt: Date.now(), value: mine };
    unsaved.set(newVersionKey(key), { value: version, base: null });
  }
  item.base = stored;
  return (item.value = { ...mine, ...Object.fromEntries(theirs) });
}

/** The keys that the browser has not taken yet, of one item and its versions, or of all. */
export const unsavedKeys = (key?: string) =>
  [...unsaved.keys()].filter((each) => key === undefined || `${each}/`.startsWith(`${key}/`));

function flush() {
  for (const [key, item] of unsaved) merge(key, item);
  // Versions go first, and an item waits for them: a short new text must not replace an old one that found no room.
  for (const key of unsavedKeys().sort().reverse()) {
    if (unsavedKeys(key).length === 1 && write(key, unsaved.get(key)?.value)) unsaved.delete(key);
  }
  outlastsReload = write(unsavedKey, unsaved.size > 0 ? Object.fromEntries(unsaved) : null, "sessionStorage");
  onbeforeunload = unsaved.size > 0 ? (event) => event.preventDefault() : null;
  refresh();
}

export function load(key: string): unknown {
  const item = unsaved.get(key);
  return item ? merge(key, item) : read(key);
}

export function save(key: string, value: object): void {
  unsaved.set(key, { value, base: read(key) });
  flush();
}

/** The keys that start so, and have no `/` after that. */
export function keysUnder(folder: string): string[] {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].filter(
    (key) => key.startsWith(folder) && !key.includes("/", folder.length),
  );
}

/** Removes an item for good, with its versions. */
export function forget(key: string): void {
  for (const each of [key, ...keysUnder(`${key}/`)]) {
    unsaved.delete(each);
    write(each, null);
  }
  flush();
}

/** For how long unsaved work lasts, to end a sentence with. */
export const unsavedUntil = () => (outlastsReload ? "you close this tab" : "you leave or reload this page");

/** For the root of the page, which then renders whenever any tab saves. A read-only page needs none of it. */
export function useStore(isReadOnly: boolean): void {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    refresh = () => render(undefined);
    if (isReadOnly) return;
    for (const [key, item] of Object.entries(membersOf(read(unsavedKey, "sessionStorage")))) {
      const { value, base } = membersOf(item);
      unsaved.set(key, { value: membersOf(value), base });
    }
    flush();
    // A tab that the browser has put to sleep misses the first of these.
    for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, flush);
  }, []);
}
