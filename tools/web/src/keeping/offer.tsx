import type { ComponentChildren } from "preact";

/** A bar beside an editor that says what became of some work, and has a button to bring it back. */
export function Offer({ onAccept, children }: { onAccept?: () => void; children: ComponentChildren }) {
  function accept(button: HTMLElement) {
    // The button is about to go, and would take the focus with it.
    button.closest(".pane")?.querySelector<HTMLElement>(".editor:not([hidden]) .cm-content")?.focus();
    onAccept?.();
  }
  return (
    <div class="offer" role="status">
      {children}
      {onAccept && <button onClick={({ currentTarget }) => accept(currentTarget)}>Bring it back</button>}
    </div>
  );
}
