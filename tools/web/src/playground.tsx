import { useLayoutEffect, useState } from "preact/hooks";
import { Distinguish } from "./columns/distinguish";
import type { Columns } from "./columns/heading";
import { ColumnMenu } from "./columns/menu";
import { EditorPane } from "./editor/pane";
import { useJob } from "./engine/job";
import type { Pair, Setup } from "./engine/protocol";
import { Explanations } from "./results/blame";
import { ResultTable } from "./results/table";
import { Controls } from "./stepper/controls";
import { Stepper } from "./stepper/stepper";
import { Icon } from "./widgets/icon";
import { Progress } from "./widgets/progress";
import { Splitter } from "./widgets/splitter";
import { Tabs } from "./widgets/tabs";
import type { Desk } from "./workspace/desk";
import { mostColumns } from "./workspace/workspace";

/** The editor's share of the width, in percent. Diagrams need more room than results do. */
const usualShares = { Results: 40, Step: 30 };

/** The steps, from the one in the workspace, or from where two columns part once that is known. */
function useStepping({ workspace, goToStep }: Desk, setup: Setup) {
  const [pair, setPair] = useState<Pair | null>(null);
  const job = useJob("step", workspace.step === null ? null : { setup, at: pair ?? workspace.step });
  const reached = job.state === "done" ? job.answer?.index : undefined;
  useLayoutEffect(() => {
    if (!pair || reached === undefined) return;
    setPair(null);
    goToStep(reached);
  }, [pair, reached]);

  function goTo(step: number | Pair | null) {
    setPair(Array.isArray(step) ? step : null);
    goToStep(Array.isArray(step) ? 0 : step);
  }
  return { job, goTo };
}

export function Playground({ desk, isReadOnly }: { desk: Desk; isReadOnly: boolean }) {
  const { workspace, change } = desk;
  const { step, ...setup } = workspace;
  const { variants } = setup;
  const tab = step === null ? "Results" : "Step";
  const [dialog, setDialog] = useState<number | "distinguish" | null>(null);
  const [shares, setShares] = useState(usualShares);
  const [lastStep, setLastStep] = useState(0);
  // The step limit stays lifted only until something changes.
  const [unlimited, setUnlimited] = useState("");
  const setupKey = JSON.stringify(setup);

  const stepping = useStepping(desk, { ...setup, unlimited: false });
  const request = { ...setup, unlimited: tab === "Results" && unlimited === setupKey };
  const comparing = useJob("compare", request);
  const comparison = comparing.answer;
  const shown = tab === "Step" ? stepping.job.answer : undefined;
  const columns: Columns = {
    variants,
    problems: comparison?.problems,
    onEdit: isReadOnly ? undefined : setDialog,
  };
  const cursors = shown?.views.flatMap((view, column) =>
    view ? { column, line: view.line, range: view.range } : [],
  );
  const isBusy = (tab === "Step" ? stepping.job : comparing).state === "running";

  function chooseTab(name: typeof tab) {
    setLastStep(step ?? lastStep);
    stepping.goTo(name === "Step" ? (step ?? lastStep) : null);
  }

  function addColumn() {
    change({ variants: [...variants, ...variants.slice(-1)] });
    setDialog(variants.length);
  }

  function remedy(remedied: string[]) {
    change({ variants: remedied }, { reason: "Before “Make that change”", isRoutine: true });
  }

  // Undo, or another tab, may take away the column whose menu is open.
  if (typeof dialog === "number" && dialog >= variants.length) setDialog(null);

  const results = (
    <>
      <ResultTable
        columns={columns}
        comparison={comparison}
        toTranslate={comparing.state === "done" ? request : null}
      />
      <p class="summary" role="status">
        {comparison?.summary}
        {comparing.state === "done" && comparison?.endings.some((ending) => ending?.isOutOfSteps) && (
          <button onClick={() => setUnlimited(setupKey)}>Run with no step limit</button>
        )}
      </p>
      {comparison?.rows.some((row) => row.differs) && (
        <Explanations
          setup={comparing.state === "done" ? request : null}
          variants={variants}
          onStep={stepping.goTo}
          onRemedy={isReadOnly ? undefined : remedy}
        />
      )}
    </>
  );

  return (
    <main class={`playground showing-${tab.toLowerCase()}`} style={{ "--share": `${shares[tab]}%` }}>
      <EditorPane
        desk={desk}
        isReadOnly={isReadOnly}
        comparison={comparing.state === "done" ? comparison : undefined}
        cursors={cursors ?? []}
      />
      <Splitter share={shares[tab]} onMove={(share) => setShares({ ...shares, [tab]: share })} />
      <section class="pane" aria-label="Columns">
        <div class="toolbar">
          <Tabs label="View" names={["Results", "Step"]} chosen={tab} onChoose={chooseTab} />
          {!isReadOnly && (
            <div class="buttons">
              <button disabled={variants.length < 2} onClick={() => setDialog("distinguish")}>
                <Icon name="search" />
                Tell apart
              </button>
              <button aria-label="Add a column" disabled={variants.length >= mostColumns} onClick={addColumn}>
                <Icon name="plus" />
                <span class="optional">Column</span>
              </button>
            </div>
          )}
        </div>
        {shown && <Controls step={shown} index={Math.min(step ?? 0, shown.count - 1)} onGo={stepping.goTo} />}
        {tab === "Step" ? (
          <Progress job={stepping.job} />
        ) : (
          <Progress job={comparing} text={comparison ? "Running…" : "Starting…"} />
        )}
        <div class="scroller" aria-busy={isBusy}>
          {tab === "Step" ? <Stepper columns={columns} step={shown} /> : results}
        </div>
      </section>
      {dialog === "distinguish" && <Distinguish desk={desk} onClose={() => setDialog(null)} />}
      {typeof dialog === "number" && (
        <ColumnMenu desk={desk} column={dialog} onClose={() => setDialog(null)} />
      )}
    </main>
  );
}
