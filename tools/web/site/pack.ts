// Reads a pack's files for the site's build. It only gathers them: which of them students may have is for the
// C++ to say, as it does for `paralox pack publish`.

import { unzipSync } from "fflate";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export type Bytes = Record<string, Uint8Array>;

const manifest = "pack.toml";
const isClutter = (path: string) => /(^|\/)(\.|__MACOSX(\/|$))/.test(path);
const isWanted = (path: string) => /\.(toml|md|lox|txt)$/.test(path) && !isClutter(path);

/** Links are not followed: one among the visible tests could point at a solution. */
function readFolder(root: string, below = ""): [string, Uint8Array][] {
  return readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry): [string, Uint8Array][] => {
    const path = below + entry.name;
    if (entry.isDirectory() && !isClutter(path)) return readFolder(root, `${path}/`);
    return entry.isFile() && isWanted(path) ? [[path, readFileSync(join(root, path))]] : [];
  });
}

/** People often zip the pack's folder and not what it holds. */
function readZip(file: string): [string, Uint8Array][] {
  const plain = (name: string) => name.replaceAll("\\", "/").replace(/^\.\//, "");
  const unzipped = unzipSync(readFileSync(file), { filter: ({ name }) => isWanted(plain(name)) });
  const entries = Object.entries(unzipped).map(([name, bytes]): [string, Uint8Array] => [plain(name), bytes]);
  const top = /^[^/]*\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const isInTop = entries.every(([path]) => path.startsWith(top));
  return entries.map(([path, bytes]) => [isInTop ? path.slice(top.length) : path, bytes]);
}

/** From a folder or a zip archive. */
export function readPack(path: string): Bytes {
  const files = Object.fromEntries(statSync(path).isDirectory() ? readFolder(path) : readZip(path));
  if (!(manifest in files)) throw new Error(`It has no ${manifest}, so it is no pack.`);
  return files;
}
