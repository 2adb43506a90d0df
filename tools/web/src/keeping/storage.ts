// The browser's storage, as JSON. Each key names its format's version. A browser may refuse any of this.

type Area = "localStorage" | "sessionStorage";

const prefix = "paralox.v1.";

/** Null if there is no such item. One that is not JSON comes back as its text, for the caller to salvage. */
export function read(key: string, area: Area = "localStorage"): unknown {
  let text = null;
  try {
    text = window[area].getItem(prefix + key);
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/** Null removes the item. False if the browser refused. */
export function write(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === null) window[area].removeItem(prefix + key);
    else window[area].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    );
  } catch {
    return [];
  }
}

export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isSame = (one: unknown, other: unknown) =>
  one === other || JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** The members of a stored object; none if it is something else. */
export const membersOf = (stored: unknown): Record<string, unknown> =>
  typeof stored === "object" ? { ...stored } : {};

/** What to show in an editor for an item that makes no sense, since a person may find their text in it. */
export const remainsOf = (stored: unknown) =>
  "// The browser's copy of this was damaged. Here is what is left of it.\n" +
  (typeof stored === "string" ? stored : JSON.stringify(stored));
