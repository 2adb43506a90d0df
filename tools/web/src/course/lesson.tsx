import { Listing } from "../editor/code";
import type { Exercise } from "../engine/protocol";
import { Markdown } from "./markdown";
import type { Attempt } from "./progress";

export function Lesson({
  exercise,
  attempt,
  onHint,
}: {
  exercise: Exercise;
  attempt: Attempt;
  onHint: () => void;
}) {
  const { lesson, handouts, hints, solution, kind } = exercise;
  return (
    <div class="scroller lesson">
      <Markdown text={lesson} />
      {handouts.map(({ path, text }) => (
        <details open>
          <summary>{path}</summary>
          <Listing text={text} />
        </details>
      ))}
      <div aria-live="polite">
        {hints.slice(0, attempt.hints).map((hint, index) => (
          <p class="hint">
            <b>Hint {index + 1}.</b> {hint}
          </p>
        ))}
      </div>
      {attempt.hints < hints.length && <button onClick={onHint}>Show a hint</button>}
      {attempt.passed && solution && kind !== "predict" && (
        <details>
          <summary>The course's solution</summary>
          <Listing text={solution} />
        </details>
      )}
    </div>
  );
}
