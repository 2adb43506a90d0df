import { useLayoutEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../widgets/icon";
import { History, type HistoryProps } from "./history";
import type { UndoList } from "./undo";

function commandOf(event: KeyboardEvent): "undo" | "redo" | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  // On a keyboard with no Latin letters, the key in the usual place does it.
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : null;
}

/** The keys work wherever the focus is, since a button that made a change may be gone, and so does the Edit menu. */
function useUndoKeys(undoList: UndoList) {
  useLayoutEffect(() => {
    function run(event: Event, command: "undo" | "redo" | null | undefined) {
      // The editor's search box has a history of its own.
      if (!command || (event.target instanceof HTMLInputElement && event.target.type === "text")) return;
      event.preventDefault();
      undoList[command]();
    }
    const menu: Record<string, "undo" | "redo"> = { historyUndo: "undo", historyRedo: "redo" };
    const controller = new AbortController();
    const options = { signal: controller.signal, capture: true };
    addEventListener("keydown", (event) => run(event, commandOf(event)), options);
    addEventListener("beforeinput", (event) => run(event, menu[event.inputType]), options);
    return () => controller.abort();
  }, [undoList]);
}

/** Undo, Redo and History, for the toolbar above an editor. */
export function WaysBack<Value extends object>(props: HistoryProps<Value>) {
  const { undoList } = props.work;
  const [isOpen, setOpen] = useState(false);
  useUndoKeys(undoList);
  // A disabled button would lose the focus.
  const button = (label: string, keys: string, icon: IconName, action: () => void, isPossible: boolean) => (
    <button
      class="quiet"
      aria-label={label}
      title={`${label} (${keys})`}
      aria-disabled={!isPossible}
      onClick={action}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="ways-back">
      {button("Undo", "Ctrl+Z", "undo", undoList.undo, undoList.canUndo)}
      {button("Redo", "Ctrl+Shift+Z", "redo", undoList.redo, undoList.canRedo)}
      <button
        class="quiet"
        aria-label="History"
        title="Earlier versions"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon name="history" />
        <span>History</span>
      </button>
      {isOpen && <History {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
