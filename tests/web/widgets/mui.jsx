import { Autocomplete, FormControlLabel, MenuItem, Radio, RadioGroup, Slider, Switch, TextField } from "@mui/material";
import { COUNTRIES, mount, saving } from "./mount";

const items = COUNTRIES.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>);
const changes = (set) => (event) => set(event.target.value);

mount({
  text: saving("old", (value, set) => <TextField label="Nickname" value={value} onChange={changes(set)} />),
  date: saving("", (value, set) => <TextField label="Birthday" type="date" value={value} onChange={changes(set)} />),
  select: saving("", (value, set) => (
    <TextField select fullWidth label="Country" value={value} onChange={changes(set)}>{items}</TextField>
  )),
  multiple: saving([], (value, set) => (
    <TextField select fullWidth label="Countries" slotProps={{ select: { multiple: true } }} value={value} onChange={changes(set)}>
      {items}
    </TextField>
  )),
  autocomplete: saving(null, (value, set) => (
    <Autocomplete options={COUNTRIES} value={value} onChange={(_, chosen) => set(chosen)}
      renderInput={(input) => <TextField {...input} label="Country" />} />
  )),
  switch: saving(false, (value, set) => (
    <FormControlLabel label="Weekly digest" control={<Switch checked={value} onChange={(_, on) => set(on)} />} />
  )),
  radio: saving("Standard", (value, set) => (
    <RadioGroup aria-label="Delivery" value={value} onChange={changes(set)}>
      {["Standard", "Express"].map((name) => <FormControlLabel key={name} value={name} label={name} control={<Radio />} />)}
    </RadioGroup>
  )),
  slider: saving(10, (value, set) => <Slider aria-label="Volume" value={value} onChange={(_, level) => set(level)} />),
});
