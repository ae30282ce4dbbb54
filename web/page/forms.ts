// The forms of one reading, numbered as their controls are met.

import { type Form, shorten, tidy } from "./model";

function describeForm(form: HTMLFormElement): Form {
  // Attributes, not properties: a field named "action" or "method" shadows the property.
  const attribute = (name: string) => Element.prototype.getAttribute.call(form, name) ?? "";
  return {
    method: attribute("method").toLowerCase(),
    action: shorten(URL.parse(attribute("action"), document.baseURI)?.href ?? "", 2000),
    name: tidy(["aria-label", "role", "name", "id"].map(attribute).join(" "), 120),
  };
}

export class Forms {
  private readonly forms = new Map<HTMLFormElement, number>();

  /** A custom element's inner input belongs to the form around its host. */
  numberOf(element: Element): number | undefined {
    const form = (element as HTMLInputElement).form ?? element.closest("form");
    if (!(form instanceof HTMLFormElement)) {
      const { host } = element.getRootNode() as ShadowRoot;
      return host && this.numberOf(host);
    }
    if (!this.forms.has(form)) this.forms.set(form, this.forms.size);
    return this.forms.get(form);
  }

  describe(): Form[] {
    return [...this.forms.keys()].map(describeForm);
  }
}
