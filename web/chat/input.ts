// A person's mouse, finger and keys over the picture, as input for the page behind it.

import type { Input } from "./protocol";

const NAMED = /^(Backspace|Tab|Enter|Escape|Page(Up|Down)|End|Home|Delete|Arrow\w+)$/;
const CLIPBOARD = /^[cvx]$/i;
const SWIPE_PIXELS = 8;
const LINE_PIXELS = 40;

/** Nothing for text, the clipboard and the browser's own keys, which take their usual course. */
export function chordOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const commands = (ctrlKey || metaKey) && !altKey && /^[a-z]$/i.test(key) && !CLIPBOARD.test(key);
  if (event.isComposing || !(NAMED.test(key) || commands)) return "";
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift", key].filter(Boolean).join("+");
}

export interface Gesture {
  /** Where a finger last was, and whether it has begun to scroll. */
  finger?: { x: number; y: number; swipes: boolean };
}

export function pointerHandlers(gesture: Gesture, give: (input: Input) => void, onPress: () => void) {
  function point(event: MouseEvent, action: "down" | "up" | "move" | "wheel", [dx, dy]: [number, number] = [0, 0]) {
    const { left, top, width, height } = (event.currentTarget as Element).getBoundingClientRect();
    const within = (fraction: number) => Math.min(Math.max(fraction, 0), 1);
    give({
      type: "pointer",
      action,
      x: within((event.clientX - left) / width),
      y: within((event.clientY - top) / height),
      dx: dx / width,
      dy: dy / height,
      held: action === "down" || (action === "move" && event.buttons === 1),
      clicks: action === "down" || action === "up" ? Math.min(event.detail || 1, 3) : 0,
      modifiers: +event.altKey | (+event.ctrlKey << 1) | (+event.metaKey << 2) | (+event.shiftKey << 3),
    });
  }

  // A tap comes as mouse events too, which alone count their clicks.
  return {
    onMouseDown(event: MouseEvent) {
      event.preventDefault();
      if (event.button || gesture.finger?.swipes) return;
      onPress();
      point(event, "down");
    },
    onMouseUp: (event: MouseEvent) => !event.button && !gesture.finger?.swipes && point(event, "up"),
    onPointerDown(event: PointerEvent) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      gesture.finger =
        event.pointerType === "touch" ? { x: event.clientX, y: event.clientY, swipes: false } : undefined;
    },
    onPointerMove(event: PointerEvent) {
      const { finger } = gesture;
      if (event.pointerType !== "touch" || !finger) return point(event, "move");
      const moved: [number, number] = [finger.x - event.clientX, finger.y - event.clientY];
      if (!finger.swipes && Math.hypot(...moved) < SWIPE_PIXELS) return;
      gesture.finger = { x: event.clientX, y: event.clientY, swipes: true };
      point(event, "wheel", moved);
    },
    onWheel(event: WheelEvent) {
      if (event.ctrlKey) return;
      event.preventDefault();
      const unit = event.deltaMode ? LINE_PIXELS : 1;
      point(event, "wheel", [event.deltaX * unit, event.deltaY * unit]);
    },
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}
