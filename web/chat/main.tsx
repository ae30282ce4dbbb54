import { render } from "preact";
import { App } from "./App";
import { connect } from "./server";

render(<App />, document.body);
connect();
