// Opens a pack's folder or zip archive for the site's build. Which of its files belong to the pack, and which of
// those students may have, is for the C++ to say, as it does for the command line.

import { unzipSync } from "fflate";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Listing } from "../src/engine/protocol";

export interface Opened {
  listing: Listing;
  read: (path: string) => Uint8Array;
}

/** Links are not followed: one among the visible tests could point at a solution. */
function listFolder(root: string, below = ""): string[] {
  return readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry) => {
    const path = below + entry.name;
    if (entry.isDirectory()) return listFolder(root, `${path}/`);
    return entry.isFile() ? [path] : [];
  });
}

function openZip(file: string): Opened {
  const zip = readFileSync(file);
  const names = new Map<string, string>();
  unzipSync(zip, {
    filter({ name }) {
      names.set(name.replaceAll("\\", "/").replace(/^\.\//, ""), name);
      return false;
    },
  });
  const read = (path: string) =>
    Object.values(unzipSync(zip, { filter: ({ name }) => name === names.get(path) }))[0] ?? new Uint8Array();
  return { listing: { paths: [...names.keys()], isArchive: true }, read };
}

export function openPack(path: string): Opened {
  if (!statSync(path).isDirectory()) return openZip(path);
  return {
    listing: { paths: listFolder(path), isArchive: false },
    read: (file) => readFileSync(join(path, file)),
  };
}
