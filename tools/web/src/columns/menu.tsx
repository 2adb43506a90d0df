import { useJob } from "../engine/job";
import type { Named, Rule } from "../engine/protocol";
import { Dialog } from "../widgets/dialog";
import { Progress } from "../widgets/progress";
import type { Desk } from "../workspace/desk";
import { Badge } from "./badge";

function RuleChoices({ rule, onChoose }: { rule: Rule; onChoose: (spec: string) => void }) {
  return (
    <fieldset>
      <legend>{rule.question}</legend>
      {rule.choices.map(({ name, meaning, spec, problem }) => (
        <label key={name} class="choice">
          <input
            type="radio"
            name={rule.name}
            checked={name === rule.value}
            disabled={problem !== null}
            onChange={() => onChoose(spec)}
          />
          <code>
            {rule.name}={name}
          </code>
          <span>{problem ?? meaning}</span>
        </label>
      ))}
    </fieldset>
  );
}

/** Stands at the side, so that the results can be seen to change. */
export function ColumnMenu({ desk, column, onClose }: { desk: Desk; column: number; onClose: () => void }) {
  const { variants, model } = desk.workspace;
  const variant = variants[column] ?? "";
  const job = useJob("menu", { variant, model });
  const menu = job.answer;
  const choose = (spec: string) => desk.change({ variants: variants.with(column, spec) });

  const start = ({ name, meaning }: Named, kind: string) => (
    <button
      key={name}
      class={kind}
      title={meaning}
      aria-pressed={name === menu?.start}
      onClick={() => choose(name)}
    >
      {name}
    </button>
  );
  const started = menu?.models
    .flatMap((each) => [each, ...each.presets])
    .find(({ name }) => name === menu.start);

  function remove() {
    desk.change(
      { variants: variants.toSpliced(column, 1) },
      { reason: "Before a column was removed", isRoutine: true },
    );
    onClose();
  }

  const title = (
    <>
      <Badge column={column} /> {variant.replaceAll(",", ", ")}
    </>
  );
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      <Progress job={job} />
      <div class="section-title">
        <h3>Model or preset</h3>
        {variants.length > 1 && <button onClick={remove}>Remove column</button>}
      </div>
      {menu?.models.map((each) => (
        <div class="starts" key={each.name}>
          {start(each, "model")}
          {each.presets.map((preset) => start(preset, "preset"))}
        </div>
      ))}
      {started && (
        <p class="meaning">
          <b>{started.name}</b>: {started.meaning}
        </p>
      )}
      <h3>Rules</h3>
      {menu?.rules.map((rule) => (
        <RuleChoices key={rule.name} rule={rule} onChoose={choose} />
      ))}
    </Dialog>
  );
}
