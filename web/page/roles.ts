// What an element is: a control, a landmark, or a message from the site.

import { ask, LISTENS } from "./channel";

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

const listening = new WeakSet<EventTarget>();
addEventListener(LISTENS, (event) => listening.add(event.composedPath()[0] as EventTarget), true);

export function learnListeners(): void {
  ask("listeners");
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
  const editable = element.getAttribute("contenteditable");
  return editable !== null && editable !== "false" ? "textbox" : undefined;
}

/** An element with no role that a person would still take for a button. */
export function actsAsButton(element: Element, startsPointer: boolean): boolean {
  const reacts = startsPointer || listening.has(element) || element.hasAttribute("onclick");
  return reacts && !element.matches("html,body,form,label,ul,ol,table,tbody,[role=listbox],[role=menu],[role=dialog]");
}

export function landmarkOf(element: Element, style: CSSStyleDeclaration, outer: string): string {
  const landmark = LANDMARKS[element.getAttribute("role") ?? element.localName];
  if (outer === "dialog") return outer;
  if (landmark) return outer && (landmark === "banner" || landmark === "contentinfo") ? outer : landmark;
  const names = element.getAttribute("class");
  return names && /modal|dialog/i.test(names) && style.position === "fixed" ? "dialog" : outer;
}

export function toneOf(element: Element): string | undefined {
  if (element.matches("html,body,main,form,a,button,input,select,textarea,label,code,pre")) return undefined;
  const names = `${element.getAttribute("class") ?? ""} ${element.id}`;
  if (/(^|[\s_-])(error|invalid|danger|fail|negative)/i.test(names)) return "error";
  if (/(^|[\s_-])(success|positive)/i.test(names)) return "success";
  const announced = /^(alert|status)$/.test(element.getAttribute("role") ?? "");
  return announced || /(^|[\s_-])(alert|notice|flash|toast|snackbar|notification)/i.test(names) ? "notice" : undefined;
}
