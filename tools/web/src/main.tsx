import { render } from "preact";
import { App } from "./app";
import "./styles/base.css";
import "./styles/page.css";
import "./styles/dialogs.css";
import "./styles/editor.css";
import "./styles/keeping.css";
import "./styles/results.css";
import "./styles/stepper.css";

render(<App />, document.getElementById("app") ?? document.body);
