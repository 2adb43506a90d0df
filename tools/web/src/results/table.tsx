import { Heading, type Columns } from "../columns/heading";
import { Code } from "../editor/code";
import type { Cell, Comparison, Ending, Row, Setup } from "../engine/protocol";
import { CellText } from "./cell";
import { Translations } from "./translations";

function Omission({ count, width }: { count: number; width: number }) {
  if (count === 0) return null;
  return (
    <tr>
      <td class="omission" colSpan={width + 1}>
        ⋮ {count.toLocaleString("en")} more {count === 1 ? "row" : "rows"}
      </td>
    </tr>
  );
}

function FailureDetails({ ending: { trace, notes } }: { ending: Ending }) {
  return (
    <>
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      {trace.length > 1 && (
        <details class="note">
          <summary>Calls</summary>
          <pre>{trace.join("\n")}</pre>
        </details>
      )}
    </>
  );
}

interface RowProps {
  row: Row;
  repeatsLine: boolean;
  width: number;
  endings: Comparison["endings"];
}

function ResultRow({ row, repeatsLine, width, endings }: RowProps) {
  const isMistake = !row.differs && row.cells.every((cell) => cell?.kind === "compile-error");
  const content = (cell: Cell | null | undefined, ending: Ending | null | undefined) =>
    cell && (
      <>
        <CellText cell={cell} line={row.line} />
        {cell.kind === "error" && ending && <FailureDetails ending={ending} />}
      </>
    );
  return (
    <tbody class={row.differs ? "differs" : undefined}>
      <Omission count={row.omittedBefore} width={width} />
      {!repeatsLine && row.line !== 0 && (
        <tr class="place">
          <th class="margin" scope="rowgroup" aria-label={`Line ${row.line}`}>
            {row.line}
          </th>
          <td colSpan={width}>
            <Code text={row.code} />
          </td>
        </tr>
      )}
      <tr class="answers">
        <th class="margin" scope="row" aria-label={row.differs ? "Differs" : "Same"}>
          {row.differs && "≠"}
        </th>
        {Array.from({ length: isMistake ? 1 : width }, (_, column) => (
          <td colSpan={isMistake ? width : 1}>{content(row.cells[column], endings[column])}</td>
        ))}
      </tr>
    </tbody>
  );
}

/** One row for each visit to a line that printed, under that line's code. */
export function ResultTable({
  columns,
  comparison,
  toTranslate = null,
}: {
  columns: Columns;
  comparison: Comparison | undefined;
  toTranslate?: Setup | null;
}) {
  const width = columns.variants.length;
  return (
    <div class="sideways">
      <table class="results" style={{ "--columns": width }} aria-label="Results">
        <thead>
          <tr>
            <td class="margin" />
            {columns.variants.map((_, column) => (
              <th scope="col">
                <Heading columns={columns} column={column} />
              </th>
            ))}
          </tr>
        </thead>
        {comparison?.rows.map((row, index, rows) => (
          <ResultRow
            row={row}
            repeatsLine={rows[index - 1]?.line === row.line}
            width={width}
            endings={comparison.endings}
          />
        ))}
        <tfoot>
          <Omission count={comparison?.omittedAfter ?? 0} width={width} />
          <Translations setup={toTranslate} width={width} />
        </tfoot>
      </table>
    </div>
  );
}
