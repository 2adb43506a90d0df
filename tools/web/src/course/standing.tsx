import { checker } from "virtual:pack";
import { bringBack } from "../keeping/history";
import { Offer } from "../keeping/offer";
import type { Version } from "../keeping/versions";
import type { Work } from "../keeping/work";
import type { Attempt, Standing } from "./progress";

export function titleOf({ reason, passedBy }: Version<Attempt>): string {
  if (passedBy === undefined) return reason;
  return passedBy === checker ? "Passed" : "Passed an earlier edition of the course";
}

/** The way back to the answer that a student most likely wants: the one that passed, or else the one they reset. */
export function EarlierAnswer({ work, standing }: { work: Work<Attempt>; standing: Standing }) {
  const { attempt, versions, isPassed } = standing;
  const others = versions.filter(({ value }) => value.answer !== attempt.answer);
  const passing = others.find(({ passedBy }) => passedBy === checker);
  const wanted = passing ?? (attempt.answer === null ? others[0] : undefined);
  if (isPassed) return null;
  if (!wanted)
    return attempt.passed && <Offer>You solved this once. Check whether this answer is right.</Offer>;
  return (
    <Offer onAccept={() => bringBack(work, wanted)}>
      {wanted.passedBy === checker ? "An earlier answer passed." : "Your earlier answer is under History."}
    </Offer>
  );
}
