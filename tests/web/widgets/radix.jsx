import * as Menu from "@radix-ui/react-context-menu";
import * as Select from "@radix-ui/react-select";
import * as Switch from "@radix-ui/react-switch";
import { COUNTRIES, mount, saving } from "./mount";

mount({
  select: saving("", (value, set) => (
    <Select.Root value={value} onValueChange={set}>
      <Select.Trigger aria-label="Country"><Select.Value placeholder="Choose…" /></Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" style={{ maxHeight: 200, background: "white" }}>
          <Select.Viewport>
            {COUNTRIES.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  )),
  switch: saving(true, (value, set) => (
    <label>Weekly digest <Switch.Root checked={value} onCheckedChange={set} style={{ width: 40, height: 20 }} /></label>
  )),
  menu: () => ["notes.txt", "budget.xls"].map((file) => (
    <Menu.Root key={file}>
      <Menu.Trigger asChild><div>{file}</div></Menu.Trigger>
      <Menu.Portal>
        <Menu.Content style={{ background: "white" }}>
          {["Archive", "Delete"].map((verb) => <Menu.Item key={verb} onSelect={() => save({ [verb]: file })}>{verb}</Menu.Item>)}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  )),
});
