import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import Select from "react-select";
import { COUNTRIES, mount, saving } from "./mount";

const options = COUNTRIES.map((name) => ({ value: name, label: name }));

/** Rows are keyed by their place in the window, so that their nodes are recycled. */
function Virtual() {
  const pane = useRef();
  const list = useVirtualizer({ count: 1000, getScrollElement: () => pane.current, estimateSize: () => 30 });
  return (
    <div ref={pane} style={{ height: 400, overflow: "auto" }}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start }, place) => (
          <div key={place} style={{ position: "absolute", top: start, height: 30 }}>
            Order {index + 1} <button onClick={() => save({ approved: index + 1 })}>Approve</button>
          </div>
        ))}
      </div>
    </div>
  );
}

mount({
  virtual: Virtual,
  select: saving(null, (_, set) => <Select aria-label="Country" options={options} onChange={(one) => set(one.value)} />),
  multiple: saving([], (_, set) => (
    <Select isMulti aria-label="Countries" options={options} onChange={(all) => set(all.map((one) => one.value))} />
  )),
});
