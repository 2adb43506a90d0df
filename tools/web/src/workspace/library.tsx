import { whenSaved } from "../keeping/history";
import { forget, unsavedKeys } from "../keeping/store";
import { Dialog } from "../widgets/dialog";
import { Icon } from "../widgets/icon";
import type { Desk } from "./desk";
import { loadDrafts, type Draft } from "./drafts";
import { exampleGroups } from "./examples";
import { blankWorkspace, titleOf, type Workspace } from "./workspace";

/** The menu of examples and of the user's own programs. */
export function Library({ desk, onClose }: { desk: Desk; onClose: () => void }) {
  const drafts = loadDrafts();
  const deleted = drafts.filter(({ isDeleted }) => isDeleted);

  function open(workspace: Workspace, draftKey?: string) {
    desk.open(workspace, draftKey);
    onClose();
  }

  function remove({ key, source, isDeleted }: Draft & { key: string }) {
    if (!isDeleted) desk.setDeleted(key, true);
    else if (confirm(`Delete “${titleOf(source)}” and its history for good?`)) forget(key);
  }

  const card = (draft: Draft & { key: string }) => {
    const { key, source, isDeleted } = draft;
    const removal = isDeleted ? "Delete for good" : "Delete this program";
    return (
      <li key={key}>
        <button onClick={() => (isDeleted ? desk.setDeleted(key, false) : open(draft, key))}>
          <b class="own">{titleOf(source)}</b>
          <span>
            {isDeleted ? "Bring back" : whenSaved(draft)}
            {key === desk.work.key && " · open now"}
          </span>
        </button>
        <button class="quiet" aria-label={removal} title={removal} onClick={() => remove(draft)}>
          <Icon name="close" />
        </button>
      </li>
    );
  };

  return (
    <Dialog title="Programs" kind="wide" onClose={onClose}>
      <h3>{unsavedKeys().length > 0 ? "Yours" : "Yours, kept in this browser"}</h3>
      <ul class="cards">
        <li>
          <button onClick={() => open(blankWorkspace)}>
            <b>New program</b>
            <span>Start from an empty page.</span>
          </button>
        </li>
        {drafts.filter(({ isDeleted }) => !isDeleted).map(card)}
      </ul>
      {deleted.length > 0 && (
        <section aria-label="Deleted">
          <h3>Deleted</h3>
          <ul class="cards deleted">{deleted.map(card)}</ul>
        </section>
      )}
      {Object.entries(exampleGroups).map(([title, examples]) => (
        <>
          <h3>{title}</h3>
          <ul class="cards">
            {examples.map(({ name, summary, workspace }) => (
              <li>
                <button onClick={() => open(workspace)}>
                  <b>{name}</b>
                  <span>{summary}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      ))}
    </Dialog>
  );
}
