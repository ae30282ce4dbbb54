// Firefox only: the keyboard. Text goes in through the browser's editor, whose `input` events are trusted.

import { isEditable } from "../../page/describe";
import { focusedElement } from "../../page/tree";
import { announceChange, FOCUSABLE, frameIdOf, modifiersOf, noteEdit, SPREADS } from "./events";
import type { Onward } from "./mouse";

interface Key {
  type: "rawKeyDown" | "keyDown" | "keyUp";
  key: string;
  code: string;
  windowsVirtualKeyCode: number;
  text?: string;
  modifiers?: number;
}

const PRESSED_BY_SPACE = "button,summary,input:is([type=checkbox],[type=radio],[type=button],[type=submit])";

function edit(field: Element, command: string, text?: string): void {
  if (!isEditable(field)) return;
  noteEdit(field);
  if (document.execCommand(command, false, text)) return;
  // Firefox has no editor for a field that it is not drawing.
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || field.readOnly) return;
  if (field.selectionStart === null) field.value = text ?? "";
  else field.setRangeText(text ?? "", field.selectionStart, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new InputEvent("input", { ...SPREADS, inputType: "insertText", data: text }));
}

function enter(target: HTMLElement): void {
  if (target instanceof HTMLTextAreaElement) edit(target, "insertText", "\n");
  else if (target.isContentEditable) edit(target, "insertParagraph");
  else if (target.matches("a[href],button,summary,input:is([type=button],[type=submit],[type=image])")) target.click();
  else if (target instanceof HTMLInputElement) {
    announceChange();
    const controls = [...(target.form?.elements ?? [])] as HTMLInputElement[];
    const button = controls.find((control) => control.type === "submit");
    if (button) button.click();
    else if (controls.filter(isEditable).length === 1) target.form?.requestSubmit();
  }
}

function tab(from: Element, backward: boolean): void {
  const stops = [...document.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (stop) => stop.tabIndex >= 0 && stop.checkVisibility() && !stop.matches(":disabled"),
  );
  stops[stops.indexOf(from as HTMLElement) + (backward ? -1 : 1)]?.focus();
}

/** What the browser does with a key that the page leaves to it. */
function actOn(target: HTMLElement, { key, text, modifiers = 0 }: Key): void {
  const { ctrlKey, metaKey, shiftKey } = modifiersOf(modifiers);
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (ctrlKey || metaKey) {
    if (key === "a") isField ? target.select() : document.execCommand("selectAll");
    else if (key === "End" && isField) target.setRangeText("", target.value.length, target.value.length, "end");
    else if (key === "End") getSelection()?.collapse(target, target.childNodes.length);
  } else if (key === "Enter") enter(target);
  else if (key === "Tab") tab(target, !!shiftKey);
  else if (key === "Escape") document.querySelector<HTMLDialogElement>("dialog:modal")?.requestClose();
  else if (key === "Backspace" || key === "Delete") edit(target, key === "Delete" ? "forwardDelete" : "delete");
  else if (key === " " && target.matches(PRESSED_BY_SPACE)) target.click();
  else if (text) edit(target, "insertText", text);
}

function toFocused(params: object, give: (target: HTMLElement) => void): Onward | undefined {
  const target = (focusedElement() ?? document.documentElement) as HTMLElement;
  const frameId = frameIdOf(target);
  if (frameId) return { frameId, params };
  give(target);
}

export const insertText = (params: { text: string }) =>
  toFocused(params, (target) => edit(target, "insertText", params.text));

export const key = (params: Key) =>
  toFocused(params, (target) => {
    const { type, key, code, text, windowsVirtualKeyCode: keyCode } = params;
    const init = { ...SPREADS, ...modifiersOf(params.modifiers), view: window, key, code, keyCode };
    if (!target.dispatchEvent(new KeyboardEvent(type === "keyUp" ? "keyup" : "keydown", init))) return;
    if (type !== "keyDown") return;
    const charCode = text?.charCodeAt(0);
    if (charCode && !target.dispatchEvent(new KeyboardEvent("keypress", { ...init, keyCode: charCode, charCode })))
      return;
    actOn(target, params);
  });
