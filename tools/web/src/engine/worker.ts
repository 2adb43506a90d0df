import load from "@wasm/paralox.js";
import { connect } from "./bridge";
import type { Message, Reply } from "./messages";

let connected: ReturnType<typeof connect> | undefined;

async function replyTo({ module, ...message }: Message): Promise<Reply> {
  try {
    const send = await (connected ??= connect(load, module));
    return await send(message);
  } catch (error) {
    const isOverflow = /call stack|too much recursion/.test(String(error));
    const cause = isOverflow
      ? "The program nests too deeply for this browser's stack."
      : `The engine failed: ${String(error)}`;
    return { error: cause, crashed: true };
  }
}

onmessage = (event: MessageEvent<Message>) => void replyTo(event.data).then((reply) => postMessage(reply));
