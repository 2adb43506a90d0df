import { useState } from "preact/hooks";
import { Listing } from "../editor/code";
import { useJob } from "../engine/job";
import { unsavedKeys, unsavedUntil } from "../keeping/store";
import { Dialog } from "../widgets/dialog";
import { Progress } from "../widgets/progress";
import type { Desk } from "../workspace/desk";
import { blankWorkspace } from "../workspace/workspace";
import { letterOf } from "./badge";

/** What becomes of the user's program when another takes its place. */
function fateOf({ work: { key, isOwn, value } }: Desk): string {
  if (!isOwn) return "";
  if (unsavedKeys(key).length > 0)
    return `Yours is not saved: it stays under Programs only until ${unsavedUntil()}.`;
  return value.isDeleted ? "Yours is under Programs, among the deleted." : "Yours stays under Programs.";
}

/** Searches for a program on which two of the columns differ. */
export function Distinguish({ desk, onClose }: { desk: Desk; onClose: () => void }) {
  const { model, variants: all } = desk.workspace;
  const [pair, setPair] = useState([0, 1]);
  const [seed, setSeed] = useState(1);
  const variants = pair.map((column) => all[column] ?? "");
  const job = useJob("distinguish", { variants, model, seed });
  const found = job.state === "done" ? job.answer : undefined;

  const picker = (side: number, label: string) => (
    <select
      aria-label={label}
      value={pair[side]}
      onChange={({ currentTarget }) => setPair(pair.with(side, Number(currentTarget.value)))}
    >
      {all.map((spec, column) => (
        <option value={column}>
          {letterOf(column)}: {spec}
        </option>
      ))}
    </select>
  );

  function open(source: string) {
    desk.open({ ...blankWorkspace, source, variants, model });
    onClose();
  }

  return (
    <Dialog title="Tell two columns apart" onClose={onClose}>
      <p class="buttons">
        A short program on which {picker(0, "First column")} and {picker(1, "Second column")} differ:
      </p>
      <div class="finding">
        <Progress job={job} text="Searching…" />
        {found?.problem && <p role="status">{found.problem}</p>}
        {found?.source && <Listing text={found.source} />}
      </div>
      <div class="buttons">
        <button class="primary" disabled={!found?.source} onClick={() => open(found?.source ?? "")}>
          Open this program
        </button>
        <button onClick={() => setSeed(seed + 1)}>Find another</button>
        <span class="faint">{fateOf(desk)}</span>
      </div>
    </Dialog>
  );
}
