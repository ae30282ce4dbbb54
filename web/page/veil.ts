// A dialog that the page draws by hand, with no role to say so.

import type { Found } from "./context";
import { isWithin } from "./tree";

const PROBED = 3;

function fillsTheWindow(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
}

/** The floating part that holds controls of its own and lies over all the others. A whole app can float, too. */
export function veilAmong(layers: Element[], found: Found[]): Element | undefined {
  return layers.findLast((layer) => {
    if (!fillsTheWindow(layer)) return false;
    const shown = found.filter(({ control }) => !control.hidden).map(({ element }) => element);
    const outside = shown.filter((element) => !isWithin(element, layer)).slice(0, PROBED);
    const isBehind = (element: Element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const front = document.elementFromPoint(left + width / 2, top + height / 2);
      return !!front && isWithin(front, layer);
    };
    return shown.some((element) => isWithin(element, layer)) && outside.some(isBehind);
  });
}
