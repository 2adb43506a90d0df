// The earlier versions of a program or an answer, which History lists.

import { isSame, membersOf } from "./storage";
import { forget, keysUnder, load, newVersionKey, save } from "./store";

/** How one kind of work is stored. */
export interface Form<Value> {
  /** Makes the best of whatever is stored, or of null. */
  read: (stored: unknown) => Value;
  /** The members that a person makes: the ones that Undo and History bring back. */
  content: (keyof Value)[];
  /** What else a change of the content sets. */
  stamp?: () => Partial<Value>;
}

export interface Label {
  /** Why it was kept, as History says it. */
  reason: string;
  /** It was kept in the course of ordinary editing, and later ones of the kind may push it out. */
  isRoutine?: boolean;
  /** For an answer that passed, the checker that said so. */
  passedBy?: string;
}

export interface Version<Value> extends Label {
  key: string;
  savedAt: number;
  value: Value;
}

/** Of the routine versions of one piece of work. Without a bound they would fill the browser's storage. */
const mostRoutine = { count: 30, characters: 200_000 };

export const contentOf = <Value>({ content }: Form<Value>, value: Value) =>
  Object.fromEntries(content.map((name) => [name, value[name]])) as Partial<Value>;

export const haveSameContent = <Value>({ content }: Form<Value>, one: Value, other: Value) =>
  content.every((name) => isSame(one[name], other[name]));

/** The newest first. */
export function versionsOf<Value>(form: Form<Value>, workKey: string): Version<Value>[] {
  const versions = keysUnder(`${workKey}/`).map((key) => {
    const stored = load(key);
    const { reason, isRoutine, passedBy, savedAt, value } = membersOf(stored);
    return {
      key,
      reason: typeof reason === "string" ? reason : "Damaged",
      isRoutine: isRoutine === true,
      passedBy: typeof passedBy === "string" ? passedBy : undefined,
      savedAt: Number(savedAt) || 0,
      value: form.read(value ?? stored),
    };
  });
  return versions.sort((one, other) => other.savedAt - one.savedAt);
}

/** Keeps each content once. Keeping it again makes it the newest, and never weakens its label. */
export function keepVersion<Value>(form: Form<Value>, workKey: string, value: Value, label: Label): void {
  const content = contentOf(form, value);
  if (!Object.values(content).some((member) => typeof member === "string" && /\S/.test(member))) return;
  const versions = versionsOf(form, workKey);
  const twin = versions.find((version) => haveSameContent(form, version.value, value));
  const { reason, isRoutine } = label.isRoutine && twin ? twin : label;
  const passedBy = label.passedBy ?? twin?.passedBy;
  // The order must hold even if the clock stands still or goes back.
  const savedAt = Math.max(Date.now(), (versions[0]?.savedAt ?? 0) + 1);
  save(twin?.key ?? newVersionKey(workKey), { reason, isRoutine, passedBy, savedAt, value: content });

  let characters = 0;
  for (const [index, older] of versions.filter((each) => each.isRoutine && each !== twin).entries()) {
    characters += JSON.stringify(older.value).length;
    if (index + 1 >= mostRoutine.count || characters > mostRoutine.characters) forget(older.key);
  }
}
