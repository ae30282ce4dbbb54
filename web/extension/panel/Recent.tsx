import { RotateCw, X } from "lucide-preact";
import { Button } from "../../ui/basics";
import { useWords } from "../../ui/language";
import { saveRecent } from "../storage";

export function Recent({ goals, off, onRun }: { goals: string[]; off: boolean; onRun(goal: string): void }) {
  const t = useWords();
  return (
    <ul class="recent">
      {goals.map((goal) => (
        <li key={goal}>
          <Button look="quiet" icon={RotateCw} label={goal} off={off} onClick={() => onRun(goal)} />
          <Button
            look="icon"
            icon={X}
            label={t("recent.forget", { goal })}
            onClick={() => saveRecent(goals.filter((other) => other !== goal))}
          />
        </li>
      ))}
    </ul>
  );
}
