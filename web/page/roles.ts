// What an element is: a control, a landmark, or a message from the site.

import { changes } from "./changes";
import { ask, LISTENS } from "./channel";
import type { Line } from "./model";

const CLASS_LIMIT = 1000;
const CONTROL_ROLES = new Set(
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox
  combobox spinbutton slider`.split(/\s+/),
);
const INPUT_ROLES: Record<string, string | undefined> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  checkbox: "checkbox",
  radio: "radio",
  search: "searchbox",
  range: "slider",
  file: "file",
};
const LANDMARKS: Record<string, string | undefined> = {
  nav: "navigation",
  navigation: "navigation",
  main: "main",
  aside: "complementary",
  complementary: "complementary",
  header: "banner",
  banner: "banner",
  footer: "contentinfo",
  contentinfo: "contentinfo",
  search: "search",
  dialog: "dialog",
  alertdialog: "dialog",
};

const REACTIVE = "[onclick],[ondblclick],[oncontextmenu],[onmousedown],[draggable=true]";

const OWN_WAYS = "select,textarea,[role=switch],[role=option]";
const DIALOG_CLASS = /modal|dialog/i;
const MUTE_CLASSES = 5000;

const muteClasses = new Set<string>();
const listening = new WeakSet<EventTarget>();

export function hearListeners(root: EventTarget): void {
  const hear = (event: Event) => {
    const target = event.composedPath()[0] as EventTarget;
    changes.sinceReading ||= !listening.has(target);
    listening.add(target);
  };
  root.addEventListener(LISTENS, hear, true);
}
hearListeners(window);

/** Also says whether the page follows its own scrolling. */
export function learnListeners(): boolean {
  return ask("listeners") ?? true;
}

export function controlRole(element: Element): string | undefined {
  const declared = element.getAttribute("role");
  if (element instanceof HTMLSelectElement) return "select";
  if (declared && CONTROL_ROLES.has(declared)) return declared;
  switch (element.localName) {
    case "a":
      return element.hasAttribute("href") ? "link" : undefined;
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "input": {
      const { type } = element as HTMLInputElement;
      return type === "hidden" ? undefined : (INPUT_ROLES[type] ?? "textbox");
    }
  }
  // Some kits make the whole drop-down, with its entries inside, what opens it.
  if (element.hasAttribute("aria-haspopup") && element.hasAttribute("tabindex")) return "button";
  if (element === document.body && document.designMode === "on") return "textbox";
  const editable = element.getAttribute("contenteditable");
  return editable !== null && editable !== "false" ? "textbox" : undefined;
}

/** An element with no role that a person would still take for a button. */
export function actsAsButton(element: Element, startsPointer: boolean): boolean {
  const reacts = startsPointer || listening.has(element) || (element.hasAttributes() && element.matches(REACTIVE));
  return reacts && !element.matches("html,body,form,label,ul,ol,table,tbody,[role=listbox],[role=menu],[role=dialog]");
}

/** A clickable row or card that holds buttons of its own, and has no link to stand for it. */
export function opensItself(element: Element, lines: Line[], shown: string): boolean {
  const meant = element.hasAttribute("onclick") || getComputedStyle(element).cursor === "pointer";
  const isBrief = shown.length < 200 && lines.length <= 4 && lines.some((line) => !line.only_controls);
  if (!meant || !isBrief) return false;
  if (!element.matches("tr,[role=row]")) return !element.querySelector(`a[href],input,${OWN_WAYS}`);
  // A table's row may have a box that selects it, and links to other records.
  const linked = element.querySelector("a[href]")?.textContent?.trim();
  return (
    !(linked && shown.trim().startsWith(linked)) && !element.querySelector(`input:not([type=checkbox]),${OWN_WAYS}`)
  );
}

export function landmarkOf(element: Element, style: CSSStyleDeclaration, outer: string): string {
  const landmark = LANDMARKS[element.getAttribute("role") ?? element.localName];
  if (outer === "dialog") return outer;
  if (landmark) return outer && (landmark === "banner" || landmark === "contentinfo") ? outer : landmark;
  const names = element.getAttribute("class")?.slice(0, CLASS_LIMIT);
  return names && DIALOG_CLASS.test(names) && style.position === "fixed" ? "dialog" : outer;
}

/** Whether the element begins a part that floats over the page, or a consent banner that is only named as one. */
export function beginsLayer(element: Element, style: CSSStyleDeclaration, inLayer: boolean): boolean {
  const { position } = style;
  if (position === "static" && !element.hasAttributes()) return false;
  if (element.matches("html,body")) return false;
  if (position === "fixed" || element.matches("dialog,[role=dialog],[role=alertdialog]")) return true;
  if (inLayer) return false;
  const names = `${element.id} ${element.getAttribute("class")} ${element.ariaLabel}`.slice(0, CLASS_LIMIT);
  return position === "sticky" || /cookie|consent|gdpr/i.test(names);
}

/** Whether the element has nothing but, at most, a class that says nothing about it. */
export function isBare(element: Element): boolean {
  if (listening.has(element)) return false;
  if (!element.hasAttributes()) return true;
  const classes = element.getAttribute("class");
  if (classes === null || classes.length > CLASS_LIMIT || element.getAttributeNames().length > 1) return false;
  if (!muteClasses.has(classes) && !toneByName(classes, "") && !DIALOG_CLASS.test(classes)) {
    if (muteClasses.size > MUTE_CLASSES) muteClasses.clear();
    muteClasses.add(classes);
  }
  return muteClasses.has(classes);
}

export function toneOf(element: Element): string | undefined {
  const names = `${element.getAttribute("class") ?? ""} ${element.id}`.slice(0, CLASS_LIMIT);
  const tone = toneByName(names, element.getAttribute("role") ?? "");
  return tone && !element.matches("html,body,main,form,a,button,input,select,textarea,label,code,pre")
    ? tone
    : undefined;
}

function toneByName(names: string, role: string): string | undefined {
  if (/(^|[\s_-])(error|invalid|danger|fail|negative)/i.test(names)) return "error";
  if (/(^|[\s_-])(success|positive)/i.test(names)) return "success";
  const announced = /^(alert|status)$/.test(role);
  return announced || /(^|[\s_-])(alert|notice|flash|toast|snackbar|notification)/i.test(names) ? "notice" : undefined;
}
