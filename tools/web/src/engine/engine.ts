import wasmUrl from "@wasm/paralox.wasm?url";
import type { Answer, Message, Operation, Reply, Request } from "./messages";

/** An unwanted job may take this long to finish. To replace the worker costs more than most jobs do. */
const graceMilliseconds = 120;

const compiled = fetch(wasmUrl).then(async (response) => {
  if (!response.ok) throw new Error(`The engine did not load: the server answered ${response.status}.`);
  // Streaming would need the host to know WebAssembly's media type.
  return WebAssembly.compile(await response.arrayBuffer());
});

const startWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Runs jobs one at a time in a worker, which it replaces to stop one. */
class Engine {
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();

  ask<Name extends Operation>(operation: Name, request: Request<Name>, signal: AbortSignal) {
    const answer = this.#last.then(async () => {
      const worker = (this.#worker ??= startWorker());
      const failed = new Promise<Reply>((resolve) => {
        worker.onerror = () => resolve({ error: "The engine did not load.", crashed: true });
      });
      const module = await compiled;
      signal.throwIfAborted();
      const reply = await Promise.race([failed, run(worker, { module, operation, request }, signal)]);
      if ("answer" in reply) return reply.answer as Answer<Name>;
      if (reply.crashed) {
        worker.terminate();
        this.#worker = undefined;
      }
      throw new Error(reply.error);
    });
    this.#last = answer.catch(() => undefined);
    return answer;
  }
}

function run(worker: Worker, message: Message, signal: AbortSignal): Promise<Reply> {
  return new Promise((resolve) => {
    const giveUp = () => resolve({ error: "Stopped.", crashed: true });
    signal.addEventListener("abort", () => setTimeout(giveUp, graceMilliseconds));
    worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
    worker.postMessage(message);
  });
}

const runner = new Engine();
const helper = new Engine();
// An edit's results must not wait for the last edit's explanation, nor a menu for a program.
const engines: Partial<Record<Operation, Engine>> = {
  explain: new Engine(),
  menu: helper,
  translate: helper,
  distinguish: helper,
};

export function ask<Name extends Operation>(operation: Name, request: Request<Name>, signal: AbortSignal) {
  return (engines[operation] ?? runner).ask(operation, request, signal);
}
