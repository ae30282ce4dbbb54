import { useEffect, useMemo, useState } from "preact/hooks";
import { translator, Words } from "../ui/language";
import { applyTheme } from "../ui/theme";
import type { News } from "./protocol";
import { useNews } from "./server";
import { useConversation } from "./useConversation";
import { Workspace } from "./Workspace";

export function App() {
  const [about, setAbout] = useState<News["settings"]>();
  const [online, setOnline] = useState<boolean>();
  useNews("settings", setAbout);
  useNews("connection", ({ open }) => setOnline(open));
  const conversation = useConversation(online === true);
  const { language = "", theme = "system" } = about?.settings ?? {};
  const t = useMemo(() => translator(language), [language]);
  useEffect(() => applyTheme(theme), [theme]);
  useEffect(() => {
    document.documentElement.lang = t.language;
  }, [t]);
  return (
    <Words.Provider value={t}>
      {online === false && (
        <p class="offline" role="alert">
          {t("reason.offline")}
        </p>
      )}
      {about && conversation && <Workspace {...about} {...conversation} online={online === true} />}
    </Words.Provider>
  );
}
