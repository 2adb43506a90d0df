import { useLayoutEffect, useState } from "preact/hooks";
import { files } from "virtual:pack";
import type { CourseProps } from "../app";
import { Listing } from "../editor/code";
import { Editor, lineMarks } from "../editor/editor";
import { useJob } from "../engine/job";
import type { Exercise, Feedback, Outline } from "../engine/protocol";
import { WaysBack } from "../keeping/controls";
import { load } from "../keeping/store";
import { UndoList } from "../keeping/undo";
import { amend, Work } from "../keeping/work";
import { Icon } from "../widgets/icon";
import { Progress } from "../widgets/progress";
import { blankWorkspace, mostColumns, ownModel, type Workspace } from "../workspace/workspace";
import { Outcome } from "./feedback";
import { Lesson } from "./lesson";
import { attemptForm, keyOf, recordPass, standingOf } from "./progress";
import { EarlierAnswer, titleOf } from "./standing";

export const addressOf = ({ id }: Exercise) => `#exercises/${id}`;

/** What to open in the playground. A mystery can't go there, and a prediction only once it is made. */
function experimentFor(
  { kind, handouts, variants, model }: Exercise,
  answer: string,
  passed: boolean,
): Workspace | null {
  const given = handouts[0]?.text ?? "";
  if (variants.length === 0 && kind !== "model") return null;
  const base = { ...blankWorkspace, model, variants: variants.slice(0, mostColumns) };
  if (kind === "write" || kind === "repair") return { ...base, source: `${answer.trimEnd()}\n\n${given}` };
  if (kind === "model")
    return { ...base, source: given, model: answer, variants: [ownModel, ...variants.slice(0, 1)] };
  return kind === "predict" && passed ? { ...base, source: given } : null;
}

function marksOf({ remarks, checks }: Feedback, answer: string) {
  const all = [...remarks, ...checks.flatMap((check) => check.remarks)];
  const byLine = new Map(all.map(({ line, text }) => [line, text]));
  return [...byLine].flatMap(([line, text]) => lineMarks(answer, line, text));
}

function workOn(id: string) {
  const stored = load(keyOf(id));
  return new Work(attemptForm, keyOf(id), new UndoList(), attemptForm.read(stored), stored !== null);
}

export function ExercisePage({
  outline,
  exercise,
  desk,
}: CourseProps & { outline: Outline; exercise: Exercise }) {
  const { id, starter, kind } = exercise;
  const [work] = useState(() => workOn(id));
  work.follow();
  const standing = standingOf(id);
  const attempt = work.value;
  const answer = attempt.answer ?? starter;
  const [submitted, setSubmitted] = useState<string | null>(null);
  const job = useJob("check", submitted === null ? null : { files, id, answer: submitted });
  const isCurrent = submitted === answer;
  // Advice helps while an answer is being mended. Once the verdict is the other one, it would only mislead.
  const isTelling = isCurrent || (!(job.answer?.passed ?? false) && !standing.isPassed);
  const feedback = job.state === "done" && isTelling ? job.answer : undefined;

  useLayoutEffect(() => {
    if (job.state === "done" && job.answer?.passed && submitted !== null) recordPass(id, submitted);
  }, [job.answer]);

  function check() {
    setSubmitted(answer);
    job.restart();
  }

  function checkOnShortcut(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    check();
  }

  function reset() {
    if (answer !== starter) work.change({ answer: null }, { reason: "Before Reset" });
  }

  function showHint() {
    amend(attemptForm, work.key, { hints: standingOf(id).attempt.hints + 1 });
  }

  function explore(workspace: Workspace) {
    desk.open(workspace);
    location.hash = "";
  }

  const index = outline.exercises.indexOf(exercise);
  const [previous, next] = [outline.exercises[index - 1], outline.exercises[index + 1]];
  const experiment = experimentFor(exercise, answer, attempt.passed);
  return (
    <main class="exercise" onKeyDownCapture={checkOnShortcut}>
      <section class="pane" aria-label="Lesson">
        <nav class="toolbar" aria-label="Exercises">
          <a href="#exercises">{outline.units.find((unit) => unit.id === exercise.unit)?.title}</a>
          <div class="buttons">
            {standing.isPassed && <b class="passed">✓ Passed</b>}
            <a href={previous && addressOf(previous)} aria-label="Previous exercise">
              <Icon name="back" />
            </a>
            {index + 1} of {outline.exercises.length}
            <a href={next && addressOf(next)} aria-label="Next exercise">
              <Icon name="forward" />
            </a>
          </div>
        </nav>
        <Lesson exercise={exercise} attempt={attempt} onHint={showHint} />
      </section>
      <section class="pane answer" aria-label="Answer">
        <div class="toolbar">
          <b class="optional">Your answer</b>
          <div class="buttons">
            <WaysBack
              work={work}
              titleOf={titleOf}
              preview={({ answer }) => <Listing text={answer ?? starter} isPlain={kind === "predict"} />}
            />
            {experiment && (
              <button title="Open it in the playground" onClick={() => explore(experiment)}>
                Explore
              </button>
            )}
            <button aria-disabled={answer === starter} onClick={reset}>
              Reset
            </button>
            <button class="primary" title="Ctrl+Enter" onClick={check}>
              Check
            </button>
          </div>
        </div>
        <Editor
          label="Your answer"
          text={answer}
          isPlain={kind === "predict"}
          onChange={(text) => work.change({ answer: text })}
          marks={feedback && isCurrent ? marksOf(feedback, answer) : []}
        />
        <Progress job={job} text="Checking…" />
        <EarlierAnswer work={work} standing={standing} />
        <Outcome feedback={feedback} isCurrent={isCurrent}>
          {outline.isStudentsCopy && ["write", "repair", "model"].includes(kind) && (
            <span class="faint">Your instructor may have more tests.</span>
          )}
          {next && (
            <a class="button" href={addressOf(next)}>
              Next: {next.title}
            </a>
          )}
        </Outcome>
      </section>
    </main>
  );
}
