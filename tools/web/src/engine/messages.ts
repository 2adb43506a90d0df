// What passes between the page and its workers.

import type { Operations } from "./protocol";

export type Operation = keyof Operations;
export type Request<Name extends Operation> = Operations[Name][0];
export type Answer<Name extends Operation> = Operations[Name][1];

export interface Message {
  module: WebAssembly.Module;
  operation: Operation;
  request: unknown;
}

/** After a crash, the worker's memory can't be trusted. */
export type Reply = { answer: unknown } | { error: string; crashed?: true };
