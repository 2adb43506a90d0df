import type { ComponentChildren } from "preact";
import { Dialog } from "../widgets/dialog";
import { forget, unsavedKeys } from "./store";
import { haveSameContent, versionsOf, type Version } from "./versions";
import type { Work } from "./work";

export interface HistoryProps<Value extends object> {
  work: Work<Value>;
  preview: (value: Value) => ComponentChildren;
  titleOf?: (version: Version<Value>) => string;
}

/** When an item was saved, or that it was not. */
export function whenSaved({ key, savedAt }: { key: string; savedAt: number }): string {
  if (unsavedKeys(key).includes(key)) return "Not saved";
  return savedAt ? new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
}

export const bringBack = <Value extends object>(work: Work<Value>, { value }: Version<Value>) =>
  work.change(value, { reason: "Before another version was brought back" });

export function History<Value extends object>({
  work,
  preview,
  titleOf = ({ reason }) => reason,
  onClose,
}: HistoryProps<Value> & { onClose: () => void }) {
  const versions = versionsOf(work.form, work.key);

  function restore(version: Version<Value>) {
    bringBack(work, version);
    onClose();
  }

  function remove({ key }: Version<Value>) {
    if (confirm("Delete this version for good?")) forget(key);
  }

  return (
    <Dialog title="History" onClose={onClose}>
      <p class="faint">
        {versions.length === 0
          ? "No earlier versions yet. When a button or a large edit replaces your text, you will find it here."
          : "When you bring a version back, the text that it replaces is listed here too."}
      </p>
      <ul class="versions">
        {versions.map((version) => (
          <li key={version.key}>
            <header>
              <h3>
                {titleOf(version)} <span class="faint">{whenSaved(version)}</span>
              </h3>
              {haveSameContent(work.form, version.value, work.value) ? (
                <span class="faint">Open now</span>
              ) : (
                <div class="buttons">
                  <button onClick={() => restore(version)}>Bring back</button>
                  <button class="quiet" onClick={() => remove(version)}>
                    Delete for good
                  </button>
                </div>
              )}
            </header>
            {preview(version.value)}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
