// Bounds the controls of a huge page, while keeping the one that differs from the rest.

/** Past this, a control is kept only if its name is new; past the next, only if more than its numbers are. */
const MANY = 10_000;
const VERY_MANY = 30_000;
const MOST = 40_000;

export class Crowd {
  private readonly kinds = new Set<string>();
  thinned = false;

  /** `count` is how many controls have been kept so far. */
  leavesOut(element: Element, role: string, count: number): boolean {
    if (count < MANY) return false;
    const name = `${role} ${element.textContent?.slice(0, 80)} ${element.ariaLabel?.slice(0, 80)} ${element.id}`;
    const kind = count >= VERY_MANY ? name.replace(/\d+/g, "0") : name;
    const known = this.kinds.has(kind) || count >= MOST;
    this.kinds.add(kind);
    this.thinned ||= known;
    return known;
  }
}
