import { useState } from "preact/hooks";
import { files } from "virtual:pack";
import type { CourseProps } from "../app";
import { useJob } from "../engine/job";
import type { Exercise, Outline } from "../engine/protocol";
import { unsavedKeys } from "../keeping/store";
import "../styles/course.css";
import { Icon } from "../widgets/icon";
import { Progress } from "../widgets/progress";
import { addressOf, ExercisePage } from "./exercise";
import { Markdown } from "./markdown";
import { loadSeed, standingOf, useRechecks } from "./progress";

function Entry({ exercise }: { exercise: Exercise }) {
  const { attempt, isPassed } = standingOf(exercise.id);
  const state = isPassed ? "Passed" : attempt.passed ? "Solved once, to check again" : "To do";
  return (
    <li>
      <a href={addressOf(exercise)}>
        <span class={isPassed ? "tick passed" : "tick"} role="img" aria-label={`${state}:`} title={state}>
          {isPassed ? (
            <Icon name="check" />
          ) : attempt.passed ? (
            <Icon name="history" />
          ) : (
            attempt.answer !== null && "…"
          )}
        </span>
        {exercise.title}
        <span class="kind">{exercise.kind}</span>
      </a>
    </li>
  );
}

function Contents({ outline: { title, units, exercises } }: { outline: Outline }) {
  const toDo = exercises.filter(({ id }) => !standingOf(id).isPassed);
  const isKept = unsavedKeys().length === 0 && exercises.some(({ id }) => standingOf(id).attempt.answer);
  const passed = exercises.length - toDo.length;
  return (
    <main class="contents">
      <h2>{title}</h2>
      <Markdown text={files["README.md"] ?? ""} />
      <p class="buttons">
        {toDo[0] && (
          <a class="button" href={addressOf(toDo[0])}>
            {passed === 0 ? "Start" : "Continue"}
          </a>
        )}
        <progress value={passed} max={exercises.length} aria-label="Exercises passed" />
        {passed} of {exercises.length} passed. {isKept && "Your work is kept in this browser."}
      </p>
      <div class="units">
        {units.map((unit, index) => (
          <section>
            <h3>
              <span class="faint">{index + 1}</span> {unit.title}
            </h3>
            <ol>{exercises.map((exercise) => exercise.unit === unit.id && <Entry exercise={exercise} />)}</ol>
          </section>
        ))}
      </div>
    </main>
  );
}

export function Course(props: CourseProps) {
  const [seed] = useState(loadSeed);
  const job = useJob("course", { files, seed });
  const outline = job.answer;
  useRechecks(outline?.exercises);
  if (!outline) return <Progress job={job} text="Loading…" />;
  const exercise = outline.exercises.find(({ id }) => id === props.id);
  if (!exercise) return <Contents outline={outline} />;
  return <ExercisePage key={exercise.id} {...props} outline={outline} exercise={exercise} />;
}
