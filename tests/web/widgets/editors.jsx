import { basicSetup, EditorView as CodeView } from "codemirror";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";
import "quill/dist/quill.snow.css";

const app = document.getElementById("app");
app.innerHTML = "<form><label>Notes</label><div id=editor></div><button type=submit>Save</button></form>";
const parent = document.getElementById("editor");
const HELD = "First line";

/** Each gives a function that reads the editor's own model. */
const editors = {
  quill() {
    const quill = new Quill(parent, { theme: "snow" });
    quill.setText(HELD);
    return () => quill.getText().trim();
  },
  prosemirror() {
    const doc = schema.node("doc", null, schema.node("paragraph", null, schema.text(HELD)));
    const view = new EditorView(parent, { state: EditorState.create({ doc }) });
    return () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n");
  },
  codemirror() {
    const view = new CodeView({ parent, doc: HELD, extensions: basicSetup });
    return () => view.state.doc.toString();
  },
};
const read = editors[app.dataset.example]();
app.onsubmit = (event) => {
  event.preventDefault();
  save({ value: read() });
};
