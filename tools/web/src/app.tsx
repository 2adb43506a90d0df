import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStore } from "./keeping/store";
import { UnsavedWarning } from "./keeping/warning";
import { Playground } from "./playground";
import { Icon } from "./widgets/icon";
import { ThemeSwitch } from "./widgets/theme";
import { useDesk, type Desk } from "./workspace/desk";
import { Library } from "./workspace/library";
import { Share } from "./workspace/share";

export interface CourseProps {
  /** The exercise that the address names; may be empty. */
  id: string;
  desk: Desk;
  notify: (text: string) => void;
}

const isEmbedded = new URLSearchParams(location.search).has("embed");

function useFragment(): string {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const listener = () => setFragment(location.hash);
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);
  return fragment;
}

function LazyCourse(props: CourseProps) {
  const [loaded, setLoaded] = useState<{ Course: ComponentType<CourseProps> }>();
  useEffect(() => {
    import("./course/course").then(setLoaded, () =>
      props.notify("The exercises did not load. Reload the page."),
    );
  }, []);
  return loaded ? <loaded.Course {...props} /> : null;
}

export function App() {
  const [notice, setNotice] = useState("");
  const [dialog, setDialog] = useState<"library" | "share" | null>(null);
  useStore(isEmbedded);
  const desk = useDesk(isEmbedded, setNotice);
  const fragment = useFragment();
  const exercise = isEmbedded ? undefined : /^#exercises\/?(.*)/.exec(fragment)?.[1];
  const isPlaying = exercise === undefined;

  return (
    <>
      <header class={isEmbedded ? "masthead embedded" : "masthead"}>
        <h1>
          <img src="icon.svg" alt="" /> <span>Paralox</span>
        </h1>
        {!isEmbedded && (
          <nav>
            <a href="#" aria-current={isPlaying && "page"}>
              Playground
            </a>
            <a href="#exercises" aria-current={!isPlaying && "page"}>
              Exercises
            </a>
          </nav>
        )}
        <div class="buttons">
          {isEmbedded && (
            <a href={location.pathname + fragment} target="_blank">
              Open in the playground
            </a>
          )}
          {!isEmbedded && isPlaying && (
            <>
              <button aria-label="Programs and examples" onClick={() => setDialog("library")}>
                <Icon name="folder" />
                <span class="optional">Programs and examples</span>
              </button>
              <button aria-label="Share" onClick={() => setDialog("share")}>
                <Icon name="share" />
                <span class="optional">Share</span>
              </button>
            </>
          )}
          <ThemeSwitch />
        </div>
      </header>
      <UnsavedWarning />
      {notice && (
        <div class="notice" role="alert">
          <span>{notice}</span>
          <button class="quiet" aria-label="Dismiss" onClick={() => setNotice("")}>
            <Icon name="close" />
          </button>
        </div>
      )}
      {desk && isPlaying && <Playground key={desk.work.key} desk={desk} isReadOnly={isEmbedded} />}
      {desk && !isPlaying && <LazyCourse id={exercise} desk={desk} notify={setNotice} />}
      {desk && dialog === "library" && <Library desk={desk} onClose={() => setDialog(null)} />}
      {desk && dialog === "share" && <Share workspace={desk.workspace} onClose={() => setDialog(null)} />}
    </>
  );
}
