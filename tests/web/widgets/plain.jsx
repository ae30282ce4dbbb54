import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { COUNTRIES } from "./mount";

const app = document.getElementById("app");
const form = (fields, button = "<button>Save</button>") => {
  app.innerHTML = `<form method=post action=/save>${fields}<p>${button}</form>`;
};
const calendar = (label, options) => {
  form(`<label>${label} <input id=day name=value></label>`);
  flatpickr("#day", { onReady: (_, __, picker) => picker.jumpToDate("2031-01-10"), ...options });
};

({
  calendar: () => calendar("Arrival date"),
  range: () => calendar("Dates", { mode: "range" }),
  select2() {
    const options = COUNTRIES.map((name) => `<option>${name}`).join("");
    form(`<label for=country>Country</label> <select id=country name=value style="width:200px">${options}</select>`);
    select2(window, $);
    $("#country").select2();
  },
  shoelace() {
    const options = COUNTRIES.map((name) => `<sl-option value=${name}>${name}</sl-option>`).join("");
    form(
      `<sl-input name=nickname label=Nickname></sl-input><sl-select name=country label=Country>${options}</sl-select>
      <sl-checkbox name=digest>Weekly digest</sl-checkbox>`,
      "<sl-button type=submit>Save</sl-button>",
    );
  },
  disabled() {
    app.innerHTML = "<sl-button disabled>Publish report</sl-button>";
    app.onclick = () => save({ published: true });
  },
})[app.dataset.example]();
