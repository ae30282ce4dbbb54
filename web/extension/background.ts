// Opens the panel, and tidies up after it. Everything else happens there.

import { tidyUpAfterPanels } from "./tabs/lease";

declare const browser: { sidebarAction: { toggle(): Promise<void> } };

if (FIREFOX) chrome.action.onClicked.addListener(() => browser.sidebarAction.toggle());
else chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });

tidyUpAfterPanels();
