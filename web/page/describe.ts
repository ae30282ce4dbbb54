// One control's name, value and states.

import { computeAccessibleName } from "dom-accessibility-api";
import { type Control, shorten, tidy } from "./model";
import { codeBoxes, editorAround } from "./proxies";
import { parentOf } from "./tree";

const NAME_LIMIT = 160;
const VALUE_LIMIT = 50_000;
const OPTION_LIMIT = 2000;
const SECRET_AUTOCOMPLETE = /password|cc-number|cc-csc|one-time-code/;
const NOT_PLAIN_TEXT = "img,svg,[aria-label],[aria-labelledby],[aria-hidden=true]";
const SCRIPTED_WRITE = ["data-method", "data-turbo-method"]
  .map((name) => `a[${name}]:not([${name}=get i])`)
  .concat("[hx-post],[hx-put],[hx-patch],[hx-delete]")
  .join();
const FIELDS = "input,select,textarea";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function isEditable(element: Element): boolean {
  return element.matches(FIELDS) || (element as HTMLElement).isContentEditable;
}

export function isDisabled(element: Element): boolean {
  if (element.matches(":disabled,.btn.disabled,.button.disabled") || element.closest("[aria-disabled=true]"))
    return true;
  const host = (element.getRootNode() as ShadowRoot).host;
  return (element.localName.includes("-") && element.hasAttribute("disabled")) || (!!host && isDisabled(host));
}

export function textIn(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((o) => tidy(o.label, 200)).join("\n");
  const drawn = element.matches(FIELDS) ? editorAround(element) : (element as HTMLElement);
  if (drawn) return drawn.innerText.replace(/\n$/, "");
  return (codeBoxes(element) ?? [element as Field]).map((box) => box.value).join("");
}

export function isChecked(element: Element): boolean {
  return element instanceof HTMLInputElement ? element.checked : element.getAttribute("aria-checked") === "true";
}

/** `shown` is the text drawn inside the element, which is its name in the common case and far cheaper. */
export function nameOf(element: Element, shown: string, hidden: boolean): string {
  const labelled = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
  const plain =
    !labelled && !isEditable(element) && !(element.firstElementChild && element.querySelector(NOT_PLAIN_TEXT));
  const text = tidy(shown, NAME_LIMIT);
  if (plain && /[\p{L}\p{N}]/u.test(text) && !(element as Field).labels?.length) return text;
  if (plain && element.hasAttribute("title")) return tidy(element.getAttribute("title"), NAME_LIMIT);
  const computed = tidy(computeAccessibleName(element, { hidden }), NAME_LIMIT);
  if (!isEditable(element)) return computed || text;
  // What a person reads in the field says more than its tooltip.
  const placeholder = tidy(element.getAttribute("placeholder") ?? element.getAttribute("data-placeholder"), NAME_LIMIT);
  return (computed === element.getAttribute("title") && placeholder) || computed || placeholder;
}

/** The name that a control shares with those beside it. */
export function groupName(element: Element): string {
  const group = element.closest("fieldset,[role=radiogroup],[role=group]");
  return group ? tidy(computeAccessibleName(group), 120) : "";
}

/** A drawn list goes by the label of the select that it stands in for, and a field in a table by its column. */
export function borrowedName(element: Element): string {
  const replaced = element.closest("select + *")?.previousElementSibling as HTMLSelectElement | undefined;
  const cell = element.closest("td");
  const titles = cell?.closest("table")?.tHead?.rows[0]?.cells;
  const isAligned = cell && titles?.length === (cell.parentElement as HTMLTableRowElement).cells.length;
  const title = isAligned && titles.length > 2 ? titles[cell.cellIndex] : undefined;
  return tidy((replaced?.labels[0] ?? title)?.textContent, NAME_LIMIT);
}

/** A hidden file input goes by the few words of the button or drop zone around it. */
export function chooserName(element: Element): string {
  const near = element.checkVisibility() ? "" : (element.parentElement?.innerText ?? "");
  return near.length <= NAME_LIMIT / 2 ? tidy(near, NAME_LIMIT) : "";
}

/** A cell may show a state only as a picture. */
export function pictureIn(cell: Element): string | undefined {
  const picture = cell.querySelector("img[alt],[role=img][aria-label],svg[aria-label],i[title],span[title]");
  if (picture && picture.localName !== "img" && picture.closest("a,button")) return undefined;
  return picture?.getAttribute("alt") ?? picture?.ariaLabel ?? picture?.getAttribute("title") ?? undefined;
}

function iconNames(element: Element): string[] {
  const icon = element.querySelector("svg,i,img,[class*=icon]") ?? element.firstElementChild;
  const sprite = element.querySelector("use")?.href.baseVal.split("#").pop();
  const picture = icon?.getAttribute("src")?.match(/([\w-]+)\.\w+$/)?.[1];
  const named = ["data-testid", "data-icon", "name", "class"].map((attribute) => icon?.getAttribute(attribute));
  return [sprite, picture, ...named].map((name) => name ?? "");
}

/** Words that the author left in the markup, for fields and for controls that show only an icon. */
function hintOf(element: Element, name: string, field: boolean): string {
  const attributes = field ? ["name", "id", "placeholder", "autocomplete"] : ["title"];
  const words = attributes.map((attribute) => element.getAttribute(attribute)?.slice(0, NAME_LIMIT));
  if (field && codeBoxes(element)) words.unshift("code");
  if (!field && !/\p{L}{2}/u.test(name)) {
    words.push(element.id, element.getAttribute("class") ?? "", ...iconNames(element));
  }
  const hint = tidy(words.filter(Boolean).join(" | "), NAME_LIMIT);
  return hint === name ? "" : hint.replace(/([a-z])([A-Z])/g, "$1 $2");
}

function describeField(control: Control, element: Element): void {
  const field = element as HTMLInputElement;
  const multiline = element.localName === "textarea" || !element.matches(FIELDS);
  control.kind = multiline ? "multiline" : codeBoxes(element) ? "code" : field.type;
  if (field.required || element.getAttribute("aria-required") === "true") control.required = true;
  if (field.readOnly) control.readonly = true;
  if (element.getAttribute("aria-invalid") === "true") control.invalid = true;
  if (element instanceof HTMLSelectElement) {
    const offered = [...element.options].slice(0, OPTION_LIMIT).filter((option) => !option.disabled);
    control.options = offered.map((option) => tidy(option.label, 200));
  } else if (field.type === "radio") control.group = field.name;
  if (field.type === "checkbox" || field.type === "radio") return;

  const masked = !/^(none|)$/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
  const value = textIn(element);
  if (element instanceof HTMLSelectElement ? element.value : value) control.filled = true;
  const hidesValue = field.type === "password" || masked || control.kind === "code";
  // A list says "new-password" only to keep the browser's own suggestions away.
  const saysSecret = control.role !== "combobox" && SECRET_AUTOCOMPLETE.test(field.autocomplete ?? "");
  if (hidesValue || saysSecret) control.secret = true;
  else if (value) control.value = shorten(value, VALUE_LIMIT);
}

export function describe(control: Control, element: Element, shown: string): void {
  const pressed = control.role === "button" || control.role === "link";
  const field = !pressed && isEditable(element);
  if (field) describeField(control, element);
  else if (control.role === "combobox") control.value = tidy(shown, NAME_LIMIT);
  else if (control.role === "slider")
    Object.assign(control, { kind: "slider", filled: true, value: tidy(element.ariaValueNow, NAME_LIMIT) });
  const hint = hintOf(element, control.name, field);
  if (hint) control.hint = hint;
  if (element instanceof HTMLAnchorElement && element.href) control.href = shorten(element.href, 2000);
  if (/checkbox|radio|switch/.test(control.role)) control.checked = isChecked(element);
  if (isDisabled(element)) control.disabled = true;
  if (/^(submit|image)$/.test((element as HTMLButtonElement).type) && (element as Field).form) control.submits = true;

  // Frameworks turn these links into requests that change something.
  if (element.matches(SCRIPTED_WRITE)) control.submits = true;

  const expanded = element.getAttribute("aria-expanded");
  if (expanded) control.expanded = expanded === "true";
  else if (element.localName === "summary") control.expanded = parentOf(element)?.hasAttribute("open");
  const set = (name: string) => !/^(false|none|)$/.test(element.getAttribute(name) ?? "");
  if (set("aria-haspopup") || set("aria-autocomplete")) control.popup = true;
  if (set("aria-current") || set("aria-selected") || set("aria-pressed")) control.current = true;
}
