import { useState } from "preact/hooks";
import { Listing } from "../editor/code";
import { useJob } from "../engine/job";
import type { Setup } from "../engine/protocol";

/** Under each column whose preset stands for a language, the program in that language. */
export function Translations({ setup, width }: { setup: Setup | null; width: number }) {
  const [isOpen, setOpen] = useState(false);
  const translations = useJob("translate", setup).answer?.slice(0, width);
  if (!translations?.some(Boolean)) return null;
  return (
    <tr class="translations">
      <td class="margin" />
      {translations.map((translation) => (
        <td>
          {translation && (
            <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
              <summary>In {translation.language}</summary>
              {translation.problem ? (
                <p class="note">{translation.problem}</p>
              ) : (
                <Listing text={translation.code} isPlain />
              )}
            </details>
          )}
        </td>
      ))}
    </tr>
  );
}
