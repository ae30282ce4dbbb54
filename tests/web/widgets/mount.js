import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

const app = document.getElementById("app");

export function mount(examples) {
  createRoot(app).render(createElement(examples[app.dataset.example]));
}

/** A form that sends the app's state, and never what its elements hold. */
export function saving(initial, draw) {
  return () => {
    const [value, set] = useState(initial);
    const submit = (event) => {
      event.preventDefault();
      save({ value });
    };
    const button = createElement("button", { type: "submit" }, "Save");
    return createElement("form", { onSubmit: submit }, draw(value, set), createElement("p", null, button));
  };
}

export const COUNTRIES = `Albania Austria Belgium Bulgaria Croatia Cyprus Denmark Estonia Finland France Germany Greece
  Hungary Iceland Ireland Italy Latvia Lithuania Malta Moldova Norway Poland Portugal Romania Serbia Slovakia Slovenia
  Spain Sweden Ukraine`.split(/\s+/);
