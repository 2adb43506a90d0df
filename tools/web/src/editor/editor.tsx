import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "../engine/protocol";
import { differenceOf } from "../keeping/difference";
import { cleanText } from "../workspace/workspace";
import { cursorExtension, showCursors, type Cursor } from "./cursors";
import { lox, loxStyle } from "./lox";

interface Props {
  label: string;
  text: string;
  /** Without it, the text can't be edited. */
  onChange?: (text: string) => void;
  /** Called when something other than this editor has changed the text. */
  onReplaced?: () => void;
  hint?: string;
  isPlain?: boolean;
  isHidden?: boolean;
  /** Undefined keeps the last ones, which move with the text. */
  marks?: Mark[];
  cursors?: Cursor[];
}

const fromOutside = Annotation.define<true>();

/** A mark on a whole line, or none if there is no such line. */
export function lineMarks(text: string, line: number, message: string): Mark[] {
  const lines = text.split("\n");
  const code = lines[line - 1];
  if (code === undefined) return [];
  const to = lines.slice(0, line).join("\n").length;
  return [{ from: to - code.trimStart().length, to, message }];
}

/** It has no history of its own: see keeping/undo.ts. */
export function Editor({
  label,
  text,
  onChange,
  onReplaced,
  hint,
  isPlain,
  isHidden,
  marks,
  cursors,
}: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const listener = useRef(onChange);
  listener.current = onChange;

  useLayoutEffect(() => {
    const editor = (view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        cursorExtension,
        lineNumbers(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
        keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        isPlain ? [] : [lox, syntaxHighlighting(loxStyle), indentOnInput(), bracketMatching()],
        hint ? placeholder(hint) : [],
        EditorState.readOnly.of(!onChange),
        EditorView.clipboardInputFilter.of(cleanText),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isOwn = docChanged && !transactions.some((each) => each.annotation(fromOutside));
          if (isOwn) listener.current?.(state.doc.toString());
        }),
      ],
    }));
    return () => editor.destroy();
  }, []);

  // The cursor goes to what changed, which is where the person who pressed Ctrl+Z expects to go on.
  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    if (shown === text) return;
    const changes = differenceOf(shown, cleanText(text));
    const selection = { anchor: changes.from + changes.insert.length };
    view.current?.dispatch({ changes, selection, scrollIntoView: true, annotations: fromOutside.of(true) });
    onReplaced?.();
  }, [text]);

  useLayoutEffect(() => {
    if (!view.current || !marks) return;
    const { state } = view.current;
    const within = (place: number) => Math.min(place, state.doc.length);
    const diagnostics = marks.map(({ from, to, message }) => ({
      from: within(from),
      to: within(to),
      message,
      severity: "error" as const,
    }));
    view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [JSON.stringify(marks)]);

  useLayoutEffect(() => {
    if (view.current) showCursors(view.current, cursors ?? []);
  }, [JSON.stringify(cursors)]);

  return <div class="editor" ref={parent} hidden={isHidden} />;
}
