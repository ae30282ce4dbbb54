// Firefox only: what the page's world asks of the content script, which answers at once.

export const QUESTION = "jevelin:question";
export const ANSWER = "jevelin:answer";

export type Question =
  { type: "alert" | "confirm" | "prompt"; message: string } | { type: "window"; url: string; blocked: boolean };

/** Undefined if no run is working in this page. */
export function put(question: Question): { value: unknown } | undefined {
  let answer: { value: unknown } | undefined;
  const hear = (event: Event) => {
    answer = JSON.parse((event as CustomEvent<string>).detail);
  };
  addEventListener(ANSWER, hear);
  dispatchEvent(new CustomEvent(QUESTION, { detail: JSON.stringify(question) }));
  removeEventListener(ANSWER, hear);
  return answer;
}
