import { membersOf } from "./storage";
import { load, unsavedKeys, unsavedUntil } from "./store";

/** Each text of an item or a version, under a comment that says what it is. */
function textsOf(key: string): string[] {
  const item = membersOf(load(key));
  const name = key.replace(/\/.*/, ", an earlier version");
  return Object.entries(membersOf(item.value ?? item)).flatMap(([member, text]) =>
    typeof text === "string" && text !== "" ? `// ==== ${name}: ${member} ====\n${text}\n` : [],
  );
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([unsavedKeys().sort().flatMap(textsOf).join("\n")]));
  link.download = "paralox-unsaved.txt";
  link.click();
}

/** Stays for as long as it is true. */
export function UnsavedWarning() {
  if (unsavedKeys().length === 0) return null;
  return (
    <div class="notice unsaved" role="alert">
      <span>
        This browser is not keeping your work: its storage is full or turned off. Your latest changes last
        only until {unsavedUntil()}.
      </span>
      <button onClick={download}>Download</button>
    </div>
  );
}
