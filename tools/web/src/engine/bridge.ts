// Calls the C++ in tools/api. The page's worker uses this, and so does the site's build.

import type loadParalox from "@wasm/paralox.js";
import type { Message, Reply } from "./messages";

/** Half a surrogate pair has no form in UTF-8. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/** A promising call gets a stack of its own, twice the size of a worker's. Deep nesting needs that. */
const onLargestStack = WebAssembly.promising ?? ((exported: () => number) => exported);

/** Starts the module, and gives the function that sends it a request. */
export async function connect(load: typeof loadParalox, module: WebAssembly.Module) {
  const paralox = await load({
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  });
  return async (message: Omit<Message, "module">): Promise<Reply> => {
    const bytes = new TextEncoder().encode(JSON.stringify(message, wellFormed));
    // Either call may grow the memory, which replaces HEAPU8.
    const inbox = paralox._paraloxInbox(bytes.length);
    paralox.HEAPU8.set(bytes, inbox);
    const reply = await onLargestStack(paralox._paraloxAnswer)();
    const text = new TextDecoder().decode(paralox.HEAPU8.subarray(reply, paralox.HEAPU8.indexOf(0, reply)));
    return JSON.parse(text) as Reply;
  };
}
