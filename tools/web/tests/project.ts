import type { Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Answer, Operation, Reply, Request } from "../src/engine/messages";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}

/** The text of each file, by its path below the folder. */
export const textsUnder = (folder: string) =>
  Object.fromEntries(filesUnder(folder).map((path) => [relative(folder, path), readFileSync(path, "utf8")]));

export const solutionTo = (exercise: string) =>
  readFileSync(join(root, "course", exercise, "solution.lox"), "utf8");

/** Starts the site's worker, and gives a function that asks it things directly. */
export async function startEngine(page: Page) {
  const assets = readdirSync(join(root, "build-web/site/assets"));
  const asset = (name: RegExp) => `assets/${assets.find((each) => name.test(each)) ?? ""}`;
  await page.goto(".");
  const engine = await page.evaluateHandle(
    async ({ script, wasm }) => ({
      worker: new Worker(script, { type: "module" }),
      module: await WebAssembly.compileStreaming(fetch(wasm)),
    }),
    { script: asset(/^worker.*\.js$/), wasm: asset(/\.wasm$/) },
  );
  return async <Name extends Operation>(operation: Name, request: Request<Name>) => {
    const reply = await engine.evaluate(
      ({ worker, module }, message) =>
        new Promise<Reply>((resolve) => {
          worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
          worker.postMessage({ module, ...(JSON.parse(message) as object) });
        }),
      JSON.stringify({ operation, request }),
    );
    if ("error" in reply) throw new Error(reply.error);
    return reply.answer as Answer<Name>;
  };
}
