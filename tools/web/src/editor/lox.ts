// Colours for Lox. They only decorate: every error comes from the engine's own parser.

import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import keywordList from "../../../../core/syntax/keywords.hpp?raw";

interface State {
  inString: boolean;
  depth: number;
}

const keywordStyles = new Map(
  Array.from(keywordList.matchAll(/Keyword\{"(\w+)", TokenKind::\w+(, true)?\}/g), ([, word, isValue]) => [
    word,
    isValue ? "atom" : "keyword",
  ]),
);

function readString(stream: StringStream, state: State) {
  state.inString = !stream.match(/^[^"]*"/);
  if (state.inString) stream.skipToEnd();
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  if (state.inString || stream.eat('"')) return readString(stream, state);
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^\d+(?:\.\d+)?/)) return "number";
  if (stream.match(/^#\w+/)) return "atom";
  if (stream.match(/^\w+/)) {
    const word = stream.current();
    const style = keywordStyles.get(word);
    if (style) return style;
    if (/^[A-Z]/.test(word)) return "typeName";
    return stream.peek() === "(" ? "variableName.function" : null;
  }
  stream.next();
  const symbol = stream.current();
  if ("{[(".includes(symbol)) state.depth++;
  if ("}])".includes(symbol)) state.depth = Math.max(0, state.depth - 1);
  return null;
}

export const lox = StreamLanguage.define<State>({
  name: "lox",
  startState: () => ({ inString: false, depth: 0 }),
  token,
  indent: ({ inString, depth }, rest, { unit }) =>
    inString ? 0 : Math.max(0, depth - (/^[}\])]/.test(rest) ? 1 : 0)) * unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[}\])]$/ },
});

export const loxStyle = HighlightStyle.define([
  { tag: tags.comment, class: "lox-comment" },
  { tag: tags.keyword, class: "lox-keyword" },
  { tag: tags.string, class: "lox-string" },
  { tag: [tags.number, tags.atom], class: "lox-literal" },
  { tag: tags.typeName, class: "lox-type" },
  { tag: tags.function(tags.variableName), class: "lox-function" },
]);
