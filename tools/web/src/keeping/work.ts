// A program or an answer that is open in this tab. Every change to one goes through here, whether a key, a
// button or another tab made it, so three things hold without each of those having to see to them:
//
// - The change can be undone.
// - What it replaces is kept as a version, unless it is a small edit.
// - It applies to what is stored now, and not to what this tab saw some time ago.

import { differenceOf } from "./difference";
import { isSame, membersOf } from "./storage";
import { load, refresh, save } from "./store";
import type { UndoList } from "./undo";
import { contentOf, haveSameContent, keepVersion, type Form, type Label } from "./versions";

/** Sets members that are not content, such as the count of hints, and leaves the rest as it is stored. */
export function amend<Value extends object>(form: Form<Value>, key: string, changes: Partial<Value>): void {
  save(key, { ...form.read(load(key)), ...changes });
}

/** Whether it takes out more than someone would gladly type again: a long line's worth, or half of the text. */
function removesMuch(before: unknown, after: unknown): boolean {
  if (typeof before !== "string" || before === after) return false;
  const { from, to } = differenceOf(before, typeof after === "string" ? after : "");
  return to - from >= Math.min(80, Math.max(4, before.length / 2));
}

function isKeystroke(before: unknown, after: unknown): boolean {
  if (typeof before !== "string" || typeof after !== "string") return false;
  const { from, to, insert } = differenceOf(before, after);
  return to - from <= 2 && insert.length <= 2;
}

export class Work<Value extends object> {
  /**
   * @param value What the page shows.
   * @param isOwn Whether it is stored. An example or a starter is not, until its text is edited.
   */
  constructor(
    readonly form: Form<Value>,
    readonly key: string,
    readonly undoList: UndoList,
    public value: Value,
    public isOwn: boolean,
  ) {}

  /** With a label, what it replaces is kept however little that is. */
  change = (changes: Partial<Value>, label?: Label): void => {
    const before = this.value;
    if (!this.#apply(changes, label)) return;
    const [name, ...others] = this.#changed(before, this.value);
    const isTyping = name && !label && others.length === 0 && isKeystroke(before[name], this.value[name]);
    this.#addStep(before, isTyping ? `${this.key} ${String(name)}` : undefined);
  };

  /** Catches up with what other tabs have saved. */
  follow(): void {
    const stored = load(this.key);
    const before = this.value;
    if (stored === null) {
      // Unless its owner deleted it, the browser has lost it, and this may be the last copy.
      this.isOwn &&= membersOf(before).isDeleted !== true;
      if (this.isOwn) save(this.key, before);
      return;
    }
    const after = this.form.read(stored);
    if (!haveSameContent(this.form, before, after)) {
      this.#keepIfMuchGoes(after, "Before a change in another tab");
      this.value = after;
      this.#addStep(before, `${this.key} in another tab`, { reason: "Before Undo", isRoutine: true });
    }
    this.value = after;
    this.isOwn = true;
  }

  keep(value: Value, label: Label): void {
    keepVersion(this.form, this.key, value, label);
  }

  /** False if it changed nothing. */
  #apply(changes: Partial<Value>, label?: Label): boolean {
    const seen = this.value;
    const wanted = { ...seen, ...changes };
    const names = this.#changed(seen, wanted);
    if (names.length === 0) return false;
    this.follow();
    if (names.some((name) => !isSame(seen[name], this.value[name]))) {
      this.keep(wanted, { reason: "Made in a tab that was out of date" });
      refresh();
      return false;
    }

    const after = {
      ...this.value,
      ...contentOf({ ...this.form, content: names }, wanted),
      ...this.form.stamp?.(),
    };
    if (label && this.isOwn) this.keep(this.value, label);
    else this.#keepIfMuchGoes(after, "Before a large edit");
    this.isOwn ||= names.some((name) => typeof after[name] === "string");
    this.value = after;
    if (this.isOwn) save(this.key, after);
    refresh();
    return true;
  }

  #changed(before: Value, after: Value) {
    return this.form.content.filter((name) => !isSame(before[name], after[name]));
  }

  #keepIfMuchGoes(after: Value, reason: string) {
    if (this.isOwn && this.form.content.some((name) => removesMuch(this.value[name], after[name])))
      this.keep(this.value, { reason, isRoutine: true });
  }

  #addStep(before: Value, group?: string, undoLabel?: Label) {
    const after = this.value;
    this.undoList.add({
      undo: () => void this.#apply(before, undoLabel),
      redo: () => void this.#apply(after),
      group,
    });
  }
}
