import { useState } from "preact/hooks";
import type { Comparison, Mark } from "../engine/protocol";
import { WaysBack } from "../keeping/controls";
import { Offer } from "../keeping/offer";
import { Tabs } from "../widgets/tabs";
import type { Desk } from "../workspace/desk";
import { exampleModels } from "../workspace/examples";
import { mostColumns, ownModel, type Workspace } from "../workspace/workspace";
import { Listing } from "./code";
import type { Cursor } from "./cursors";
import { Editor, lineMarks } from "./editor";

interface Props {
  desk: Desk;
  isReadOnly: boolean;
  /** Undefined while it is out of date. */
  comparison: Comparison | undefined;
  cursors: Cursor[];
}

/** One mark for each error, which names the columns that have it unless all do. */
function programMarks({ endings }: Comparison, variants: string[]): Mark[] {
  const columnsByMark = new Map<string, string[]>();
  endings.forEach((ending, column) => {
    for (const key of ending?.marks.map((mark) => JSON.stringify(mark)) ?? [])
      columnsByMark.set(key, [...(columnsByMark.get(key) ?? []), variants[column] ?? ""]);
  });
  return [...columnsByMark].map(([key, columns]) => {
    const mark = JSON.parse(key) as Mark;
    return columns.length >= variants.length
      ? mark
      : { ...mark, message: `${columns.join(" and ")}: ${mark.message}` };
  });
}

function modelMarks(script: string, { modelProblem, modelProblemLine }: Comparison): Mark[] {
  return modelProblem ? lineMarks(script, modelProblemLine, modelProblem) : [];
}

function ModelBar({ desk: { workspace, change } }: { desk: Desk }) {
  const { variants, model } = workspace;
  const hasColumn = variants.some((spec) => spec.startsWith(ownModel));
  const withColumn = hasColumn ? variants : [...variants.slice(0, mostColumns - 1), ownModel];
  return (
    <div class="model-bar">
      <select
        aria-label="Start from an example model"
        value=""
        onChange={({ currentTarget }) => {
          const script = exampleModels[currentTarget.value];
          currentTarget.value = "";
          if (script) change({ model: script, variants: withColumn }, { reason: "Before an example model" });
        }}
      >
        <option value="">Start from…</option>
        {Object.keys(exampleModels).map((name) => (
          <option>{name}</option>
        ))}
      </select>
      {model && !hasColumn ? (
        <button onClick={() => change({ variants: withColumn })}>Add it as a column</button>
      ) : (
        <span>
          Columns know this model as <code>{ownModel}</code>.
        </span>
      )}
    </div>
  );
}

function preview({ source, variants, model, input }: Workspace) {
  return (
    <>
      <p class="faint">Columns: {variants.join(" · ")}</p>
      <Listing text={source} />
      {model && <Listing text={model} />}
      {input && <Listing text={input} isPlain />}
    </>
  );
}

export function EditorPane({ desk, isReadOnly, comparison, cursors }: Props) {
  const { workspace, change, work } = desk;
  const [tab, setTab] = useState<"Program" | "Model" | "Input">("Program");
  const texts = { Program: "source", Model: "model", Input: "input" } as const;
  const names = (["Program", "Model", "Input"] as const).filter(
    (name) => !isReadOnly || name === "Program" || workspace[texts[name]] !== "",
  );
  const editing = (name: typeof tab) => ({
    label: name,
    text: workspace[texts[name]],
    isHidden: tab !== name,
    onChange: isReadOnly ? undefined : (text: string) => change({ [texts[name]]: text }),
    onReplaced: () => setTab(name),
  });

  return (
    <section class="pane editor-pane" aria-label="Editors">
      <div class="toolbar">
        <Tabs label="Text to edit" names={names} chosen={tab} onChoose={setTab} />
        {!isReadOnly && <WaysBack work={work} preview={preview} />}
      </div>
      {work.value.isDeleted && (
        <Offer onAccept={() => desk.setDeleted(work.key, false)}>This program has been deleted.</Offer>
      )}
      {tab === "Model" && !isReadOnly && <ModelBar desk={desk} />}
      <Editor
        {...editing("Program")}
        hint='print "Hello";'
        marks={comparison && programMarks(comparison, workspace.variants)}
        cursors={cursors}
      />
      <Editor
        {...editing("Model")}
        hint="Write an object model of your own, in Lox, or start from an example above."
        marks={comparison && modelMarks(workspace.model, comparison)}
      />
      <Editor
        {...editing("Input")}
        isPlain
        hint="What readLine() and getc() read, the same in every column."
      />
      {tab === "Model" && workspace.model && comparison?.modelProblem && (
        <pre class="problem">{comparison.modelProblem}</pre>
      )}
    </section>
  );
}
