import { useEffect, useState } from "preact/hooks";
import type { Job } from "../engine/job";
import type { Operation } from "../engine/messages";
import { Icon } from "./icon";

/** Most jobs end sooner than this, and should not make the page flicker. */
const patienceMilliseconds = 250;

function Running({ text, onStop }: { text: string; onStop: () => void }) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), patienceMilliseconds);
    return () => clearTimeout(timer);
  }, []);
  if (!isSlow) return null;
  return (
    <div class="progress" role="status">
      <span class="spinner" />
      <span>{text}</span>
      <button onClick={onStop}>
        <Icon name="stop" />
        Stop
      </button>
    </div>
  );
}

/** Says so if a job is slow, stopped or failed, and offers to stop it or start it again. */
export function Progress<Name extends Operation>({
  job,
  text = "Running…",
}: {
  job: Job<Name>;
  text?: string;
}) {
  if (job.state === "running") return <Running text={text} onStop={job.stop} />;
  if (job.state !== "stopped" && job.state !== "failed") return null;
  return (
    <div class="progress" role="status">
      <span class={job.error && "problem"}>{job.error || "Stopped."}</span>
      <button onClick={job.restart}>Run again</button>
    </div>
  );
}
