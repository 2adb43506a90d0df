// The program that this tab has open. Its text and columns are shared with other tabs; its step is the tab's own.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { membersOf, read, write } from "../keeping/storage";
import { load, refresh, save } from "../keeping/store";
import { UndoList } from "../keeping/undo";
import { haveSameContent, type Label } from "../keeping/versions";
import { amend, Work } from "../keeping/work";
import { draftForm, loadDrafts, newDraftKey, type Draft } from "./drafts";
import { firstExample } from "./examples";
import { isLink, workspaceIn } from "./link";
import { readWorkspace, type Workspace } from "./workspace";

const tabKey = "open";

/** Once the program is no longer the link's, a reload must not bring that one back. */
function leaveLink() {
  if (isLink(location.hash)) history.replaceState(null, "", location.pathname + location.search);
}

export class Desk {
  work: Work<Draft>;
  #step: number | null;
  readonly #undoList = new UndoList();
  readonly #isReadOnly: boolean;

  constructor(isReadOnly: boolean, workspace: Workspace, draftKey?: string) {
    this.#isReadOnly = isReadOnly;
    this.work = this.#workOn(workspace, draftKey);
    this.#step = workspace.step;
  }

  get workspace(): Workspace {
    const { source, variants, model, input } = this.work.value;
    return { source, variants, model, input, step: this.#step };
  }

  /** With a label, the program as it stands is kept in its history. */
  change = (changes: Partial<Omit<Workspace, "step">>, label?: Label): void => {
    leaveLink();
    this.work.change(changes, label);
  };

  goToStep = (step: number | null): void => {
    this.#step = step;
    if (!this.#isReadOnly) leaveLink();
    if (load(this.work.key) !== null) amend(draftForm, this.work.key, { step });
    refresh();
  };

  /** Shows another program. The one that was open is a draft already, if anything was typed in it. */
  open(workspace: Workspace, draftKey?: string): void {
    this.work.follow();
    const [before, stepBefore] = [this.work, this.#step];
    const after = this.#workOn(workspace, draftKey);
    const show = (work: Work<Draft>, step: number | null) => () => {
      [this.work, this.#step] = [work, step];
      leaveLink();
      refresh();
    };
    this.#undoList.add({ undo: show(before, stepBefore), redo: show(after, workspace.step) });
    show(after, workspace.step)();
  }

  /** Opens the program of the link in the address, which stays there until the program is changed. */
  openLink(workspace: Workspace): void {
    const address = location.href;
    this.open(workspace);
    history.replaceState(null, "", address);
  }

  setDeleted(draftKey: string, isDeleted: boolean): void {
    const mark = (to: boolean) => () => {
      const stored = load(draftKey) ?? (draftKey === this.work.key ? this.work.value : null);
      if (stored !== null) save(draftKey, { ...draftForm.read(stored), isDeleted: to });
    };
    this.#undoList.add({ undo: mark(!isDeleted), redo: mark(isDeleted) });
    mark(isDeleted)();
  }

  #workOn(workspace: Workspace, draftKey: string | undefined) {
    const draft = draftForm.read(workspace);
    return new Work(draftForm, draftKey ?? newDraftKey(), this.#undoList, draft, draftKey !== undefined);
  }
}

/** What this tab had open, or else the last program typed in any tab, or else the first example. */
function resume(): Desk {
  const tab = membersOf(read(tabKey, "sessionStorage"));
  const shown = readWorkspace(tab.workspace);
  if (!shown) {
    const draft = loadDrafts().find(({ isDeleted }) => !isDeleted);
    return new Desk(false, draft ?? firstExample, draft?.key);
  }
  if (typeof tab.draftKey !== "string") return new Desk(false, shown);
  const stored = draftForm.read(load(tab.draftKey) ?? shown);
  const desk = new Desk(false, { ...stored, step: shown.step }, tab.draftKey);
  const own = draftForm.read(shown);
  if (!haveSameContent(draftForm, own, stored))
    desk.work.keep(own, { reason: "Before a change in another tab" });
  return desk;
}

/** Null while a link is being read. A read-only page stores nothing, and shows none of the reader's programs. */
export function useDesk(isReadOnly: boolean, notify: (text: string) => void): Desk | null {
  const [desk, setDesk] = useState<Desk | null>(null);

  useEffect(() => {
    let opened: Desk | undefined;
    async function followAddress() {
      let linked: Workspace | undefined;
      try {
        if (isLink(location.hash)) linked = await workspaceIn(location.hash);
      } catch (error) {
        notify((error as Error).message);
      }
      if (linked) opened?.openLink(linked);
      opened ??= linked || isReadOnly ? new Desk(isReadOnly, linked ?? firstExample) : resume();
      setDesk(opened);
    }
    const listener = () => void followAddress();
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);

  if (!isReadOnly) desk?.work.follow();
  useLayoutEffect(() => {
    if (!desk || isReadOnly) return;
    const { workspace, work } = desk;
    write(tabKey, { workspace, draftKey: work.isOwn ? work.key : null }, "sessionStorage");
  });
  return desk;
}
