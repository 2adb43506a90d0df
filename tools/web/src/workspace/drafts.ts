import { membersOf, randomName, remainsOf } from "../keeping/storage";
import { keysUnder, load } from "../keeping/store";
import type { Form } from "../keeping/versions";
import { blankWorkspace, readWorkspace, type Workspace } from "./workspace";

/** A program that the user has typed in. */
export interface Draft extends Workspace {
  savedAt: number;
  /** To delete one only marks it, which needs no room and can be taken back. */
  isDeleted: boolean;
}

const folder = "program.";

export const draftForm: Form<Draft> = {
  read(stored) {
    const { source, model, input, savedAt, isDeleted } = membersOf(stored);
    const workspace = readWorkspace(stored) ??
      readWorkspace({ source, model, input }) ?? { ...blankWorkspace, source: remainsOf(stored) };
    return { ...workspace, savedAt: Number(savedAt) || 0, isDeleted: isDeleted === true };
  },
  content: ["source", "variants", "model", "input"],
  stamp: () => ({ savedAt: Date.now(), isDeleted: false }),
};

/** The newest first. */
export function loadDrafts(): (Draft & { key: string })[] {
  return keysUnder(folder)
    .map((key) => ({ ...draftForm.read(load(key)), key }))
    .sort((one, other) => other.savedAt - one.savedAt);
}

export const newDraftKey = () => folder + randomName();
