// A student's work on the exercises. "Passed" belongs to a text and to the tests that it passed, so it is a label
// on a kept version. It is true of an answer only while the answer is that text and the site has those tests.

import { useEffect } from "preact/hooks";
import { checker, files } from "virtual:pack";
import { ask } from "../engine/engine";
import type { Exercise } from "../engine/protocol";
import { membersOf, read, remainsOf, write } from "../keeping/storage";
import { load } from "../keeping/store";
import { keepVersion, versionsOf, type Form, type Version } from "../keeping/versions";
import { amend } from "../keeping/work";

export interface Attempt {
  /** Null while it is the starter. */
  answer: string | null;
  /** Whether any answer ever did, which unlocks the course's solution. */
  passed: boolean;
  hints: number;
}

export const attemptForm: Form<Attempt> = {
  read(stored) {
    const { answer, passed, hints } = membersOf(stored);
    const isStarter = stored === null || answer === null;
    return {
      answer: typeof answer === "string" ? answer : isStarter ? null : remainsOf(stored),
      passed: passed === true,
      hints: typeof hints === "number" ? hints : 0,
    };
  },
  content: ["answer"],
};

export const keyOf = (id: string) => `exercise.${id}`;

export interface Standing {
  attempt: Attempt;
  /** The newest first. */
  versions: Version<Attempt>[];
  /** Whether the answer as it stands has passed. */
  isPassed: boolean;
}

export function standingOf(id: string): Standing {
  const attempt = attemptForm.read(load(keyOf(id)));
  const versions = versionsOf(attemptForm, keyOf(id));
  const isPassed = versions.some(
    ({ value, passedBy }) => passedBy === checker && value.answer === attempt.answer,
  );
  return { attempt, versions, isPassed };
}

export function recordPass(id: string, answer: string): void {
  keepVersion(
    attemptForm,
    keyOf(id),
    { answer, passed: true, hints: 0 },
    { reason: "Passed", passedBy: checker },
  );
  amend(attemptForm, keyOf(id), { passed: true });
}

/** Checks again each answer that may still pass: one that was edited since, or that passed on an earlier site. */
export function useRechecks(exercises: Exercise[] | undefined): void {
  useEffect(() => {
    const controller = new AbortController();
    async function recheck() {
      for (const { id } of exercises ?? []) {
        const { attempt, isPassed } = standingOf(id);
        const { answer, passed } = attempt;
        if (isPassed || !passed || answer === null) continue;
        // One that can't be checked now stays as it is, and the student can press Check.
        const feedback = await ask("check", { files, id, answer }, controller.signal).catch(() => null);
        if (controller.signal.aborted) return;
        if (feedback?.passed) recordPass(id, answer);
      }
    }
    void recheck();
    return () => controller.abort();
  }, [exercises]);
}

/** Picks this student's mysteries. */
export function loadSeed(): string {
  const stored = read("seed");
  if (typeof stored === "string" && /^student-\d+$/.test(stored)) return stored;
  const seed = `student-${crypto.getRandomValues(new Uint16Array(1)).join()}`;
  write("seed", seed);
  return seed;
}
