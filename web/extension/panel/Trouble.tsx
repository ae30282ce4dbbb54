import { type Translate, useWords } from "../../ui/language";
import type { Problem } from "../calls";

export const sayProblem = (t: Translate, { code }: Problem) => t(t.known(`reason.${code}`, "reason.other"));

export function Trouble({ problem }: { problem: Problem }) {
  const t = useWords();
  return (
    <p role="alert" class="outcome fails">
      {sayProblem(t, problem)} <span lang="en">{problem.message}</span>
    </p>
  );
}
