import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "./engine";
import type { Answer, Operation, Request } from "./messages";

export interface Job<Name extends Operation> {
  /** The latest answer. While the job runs, it is the answer to an earlier request. */
  answer: Answer<Name> | undefined;
  state: "idle" | "running" | "done" | "stopped" | "failed";
  error: string;
  stop: () => void;
  restart: () => void;
}

interface Result<Name extends Operation> {
  key: string;
  state: Job<Name>["state"];
  answer?: Answer<Name>;
  error?: string;
}

/** Keeps the answer to a request up to date. A new request cancels the last, and null asks nothing. */
export function useJob<Name extends Operation>(operation: Name, request: Request<Name> | null): Job<Name> {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<Result<Name>>({ key: "", state: "idle" });
  const controller = useRef<AbortController>();
  const key = JSON.stringify([attempt, request]);

  useLayoutEffect(() => {
    if (request === null) return;
    const own = (controller.current = new AbortController());
    const finish = (ending: Omit<Result<Name>, "key">) => {
      if (!own.signal.aborted) setResult({ key, ...ending });
    };
    ask(operation, request, own.signal).then(
      (answer) => finish({ state: "done", answer }),
      (error: unknown) => finish({ state: "failed", error: (error as Error).message }),
    );
    return () => own.abort();
  }, [key]);

  return {
    answer: result.answer,
    state: request === null ? "idle" : result.key === key ? result.state : "running",
    error: result.error ?? "",
    stop() {
      controller.current?.abort();
      setResult({ key, state: "stopped" });
    },
    restart: () => setAttempt(attempt + 1),
  };
}
