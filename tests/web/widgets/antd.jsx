import { DatePicker, Input, Select } from "antd";
import { COUNTRIES, mount, saving } from "./mount";

const options = COUNTRIES.map((value) => ({ value }));
const labelled = (label, field) => <div><label htmlFor="field">{label}</label> {field}</div>;

mount({
  select: saving(null, (value, set) =>
    labelled("Country", <Select id="field" style={{ width: 200 }} options={options} value={value} onChange={set} />)),
  date: saving("", (_, set) => labelled("Start date", <DatePicker id="field" onChange={(_, text) => set(text)} />)),
  code: saving("", (_, set) => <div><p>Verification code</p><Input.OTP length={6} onChange={set} /></div>),
});
