// Colours for Lox. They only decorate: every error comes from the engine's own parser.

import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import keywordList from "../../../../core/syntax/keywords.hpp?raw";
import memberList from "../../../../core/syntax/members.hpp?raw";

interface State {
  inString: boolean;
  inComment: boolean;
  depth: number;
}

const keywordStyles = new Map(
  Array.from(keywordList.matchAll(/Keyword\{"(\w+)", TokenKind::\w+(, true)?\}/g), ([, word, isValue]) => [
    word,
    isValue ? "atom" : "keyword",
  ]),
);

const modifiers = /kModifierNames\{([^}]*)\}/.exec(memberList)?.[1]?.match(/\w+/g) ?? [];
const unreserved = new Set([...modifiers, "in", "import", "nonlocal"]);

/** These words are not reserved, so each is a keyword only where a name could not stand. */
function isKeywordHere(word: string, before: string, after: string) {
  if (word === "in") return /\bvar\s+\w+\s*(?::\s*\w+\s*)?$/.test(before);
  if (!/(?:^|[{};,]|\*\/)\s*(?:\w+\s+)*$/.test(before)) return false;
  if (word === "import") return /^\s*"/.test(after);
  // A name follows, or the head of an operator's method: `right + (n)` is a sum, and `right +(n) {` is not.
  return /^\s+(?!(?:and|or|in)\b)[A-Za-z_]|^\s*(?:[-+*/%]|[<>]=?|\[\]=?)\s*\([^)]*\)\s*[:{]/.test(after);
}

function readComment(stream: StringStream, state: State) {
  state.inComment = !stream.match(/^.*?\*\//);
  if (state.inComment) stream.skipToEnd();
  return "comment";
}

function readString(stream: StringStream, state: State) {
  state.inString = !stream.match(/^[^"]*"/);
  if (state.inString) stream.skipToEnd();
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment) return readComment(stream, state);
  if (state.inString || stream.eat('"')) return readString(stream, state);
  if (stream.match("/*")) return readComment(stream, state);
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^\d+(?:\.\d+)?/)) return "number";
  if (stream.match(/^#\w+/)) return "atom";
  if (stream.match(/^\w+/)) {
    const word = stream.current();
    const style = unreserved.has(word)
      ? isKeywordHere(word, stream.string.slice(0, stream.start), stream.string.slice(stream.pos)) &&
        "keyword"
      : keywordStyles.get(word);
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
  startState: () => ({ inString: false, inComment: false, depth: 0 }),
  token,
  indent: ({ inString, inComment, depth }, rest, { unit }) =>
    inComment ? null : inString ? 0 : Math.max(0, depth - (/^[}\])]/.test(rest) ? 1 : 0)) * unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*[}\])]$/,
  },
});

export const loxStyle = HighlightStyle.define([
  { tag: tags.comment, class: "lox-comment" },
  { tag: tags.keyword, class: "lox-keyword" },
  { tag: tags.string, class: "lox-string" },
  { tag: [tags.number, tags.atom], class: "lox-literal" },
  { tag: tags.typeName, class: "lox-type" },
  { tag: tags.function(tags.variableName), class: "lox-function" },
]);
