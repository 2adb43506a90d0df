// Gives the page its exercises, as the module `virtual:pack`. This is the only way by which a pack's files reach the
// site, and anyone can read what a site holds. So they are cut down here, while it is built, and not in the browser.

import type loadParalox from "@wasm/paralox.js";
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { connect } from "../src/engine/bridge";
import type { Answer, Operation, Request } from "../src/engine/messages";
import { openPack } from "./pack";

interface Options {
  /** A folder or a zip archive. */
  pack: string;
  edition: Request<"edition">["edition"];
  wasmFolder: string;
}

async function moduleFor({ pack, edition, wasmFolder }: Options): Promise<string> {
  const wasm = readFileSync(join(wasmFolder, "paralox.wasm"));
  // Under its own name, Node.js would not take the script for an ES module.
  const script = `data:text/javascript;base64,${readFileSync(join(wasmFolder, "paralox.js"), "base64")}`;
  const { default: load } = (await import(script)) as { default: typeof loadParalox };
  const send = await connect(load, await WebAssembly.compile(wasm));
  async function ask<Name extends Operation>(operation: Name, request: Request<Name>) {
    const reply = await send({ operation, request });
    if ("error" in reply) throw new Error(reply.error);
    return reply.answer as Answer<Name>;
  }

  const { listing, read } = openPack(pack);
  const bytes = Object.entries(await ask("packFiles", listing)).map(
    ([name, path]) => [name, read(path)] as const,
  );
  const texts = bytes.map(([name, each]) => [name, new TextDecoder().decode(each)] as const);
  const files = await ask("edition", { files: Object.fromEntries(texts), edition });
  const misread = bytes.find(([name, each]) => name in files && !isUtf8(each));
  if (misread) throw new Error(`${misread[0]}: The file is not UTF-8.`);

  const json = JSON.stringify(files);
  const checker = createHash("sha256").update(wasm).update(json).digest("hex").slice(0, 16);
  return `export const files = ${json};\nexport const checker = "${checker}";\n`;
}

export function packPlugin(options: Options): Plugin {
  const name = "virtual:pack";
  let code = "";
  return {
    name: "pack",
    async buildStart() {
      code = await moduleFor(options).catch((error: unknown) => {
        const message = `Can't use the pack '${options.pack}'.\n${(error as Error).message}`;
        // The fault is in the pack, so a trace of this code would only hide it.
        throw Object.assign(new Error(message), { stack: "" });
      });
    },
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load: (id) => (id === `\0${name}` ? code : null),
  };
}
