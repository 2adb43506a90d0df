import { highlightCode } from "@lezer/highlight";
import { useMemo } from "preact/hooks";
import { lox, loxStyle } from "./lox";

/** The text in pieces, each with the classes that colour it. */
export function highlight(text: string): { piece: string; classes: string }[] {
  const pieces: { piece: string; classes: string }[] = [];
  const add = (piece = "\n", classes = "") => pieces.push({ piece, classes });
  highlightCode(text, lox.parser.parse(text), loxStyle, add, add);
  return pieces;
}

/** Lox outside an editor, in the editor's colours. */
export function Code({ text }: { text: string }) {
  const pieces = useMemo(() => highlight(text), [text]);
  return (
    <code>
      {pieces.map(({ piece, classes }) => (classes ? <span class={classes}>{piece}</span> : piece))}
    </code>
  );
}

export function Listing({ text, isPlain }: { text: string; isPlain?: boolean }) {
  return <pre class="listing">{isPlain ? text : <Code text={text} />}</pre>;
}
