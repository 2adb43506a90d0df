import type { ComponentChildren } from "preact";
import type { Feedback, Probe, Remark } from "../engine/protocol";
import { CellText } from "../results/cell";

function Remarks({ remarks }: { remarks: Remark[] }) {
  return (
    <>
      {remarks.map(({ text, listing }) => (
        <div class="advice">
          <p>{text}</p>
          {listing && <pre class="listing">{listing}</pre>}
        </div>
      ))}
    </>
  );
}

function ProbeTable({ probe: { line, sightings } }: { probe: Probe }) {
  return (
    <table class="probe">
      <caption>The program on line {line}</caption>
      <tr>
        {sightings.map(({ label }) => (
          <th scope="col">{label}</th>
        ))}
      </tr>
      <tr>
        {sightings.map(({ output, ending, message }) => (
          <td>
            <samp>{output.join("\n")}</samp>
            {ending !== "finished" && (
              <CellText cell={{ kind: ending === "failed" ? "error" : ending, text: message, line: 0 }} />
            )}
            {ending === "finished" && output.length === 0 && (
              <CellText cell={{ kind: "nothing", text: "", line: 0 }} />
            )}
          </td>
        ))}
      </tr>
    </table>
  );
}

function FeedbackView({ feedback: { probes, checks, remarks, summary } }: { feedback: Feedback }) {
  // One fault often shows under every variant, and is explained once.
  const advice = checks.map((check) => JSON.stringify(check.remarks));
  return (
    <>
      {probes.map((probe) => (
        <ProbeTable probe={probe} />
      ))}
      <Remarks
        remarks={remarks.map((remark) => (remark.text === summary ? { ...remark, text: "" } : remark))}
      />
      <ul class="checks">
        {checks.map((check, index) => (
          <li>
            <b class={check.passed ? "passed" : "problem"}>{check.passed ? "✓ Right" : "✗ Not yet"}</b>{" "}
            {check.name}
            {advice.indexOf(advice[index] ?? "") === index && <Remarks remarks={check.remarks} />}
          </li>
        ))}
      </ul>
    </>
  );
}

interface Props {
  feedback: Feedback | undefined;
  /** Whether it is of the answer as it stands. */
  isCurrent: boolean;
  /** What to add to a pass. */
  children: ComponentChildren;
}

export function Outcome({ feedback, isCurrent, children }: Props) {
  return (
    <>
      <div role="status">
        {feedback && (
          <p class={feedback.passed ? "outcome right" : "outcome"}>
            <b>
              {feedback.passed ? "✓" : "✗"} {feedback.summary}
            </b>
            {!isCurrent && <span class="faint">You have edited it since.</span>}
            {feedback.passed && children}
          </p>
        )}
      </div>
      {feedback && (
        <div class="scroller feedback">
          <FeedbackView feedback={feedback} />
        </div>
      )}
    </>
  );
}
