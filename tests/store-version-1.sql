-- A database of format version 1. Every later jevelin must open it whole, so it is never edited.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE conversations (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            url TEXT NOT NULL,
            archived INTEGER NOT NULL,
            updated_at REAL NOT NULL,
            words TEXT NOT NULL DEFAULT ''
        );
INSERT INTO "conversations" VALUES('conversation-1','Relatório','https://reports.example/',0,1.79907875133297228808e+09,'relatorio
send the report
zoe ada

the report has been sent.');
CREATE TABLE journal (
            run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            outcome TEXT NOT NULL,
            step TEXT NOT NULL,
            PRIMARY KEY (run_id, number)
        );
INSERT INTO "journal" VALUES('done',1,'executed','{"number":1,"task":0,"action":{"operation":"type","target":{"ref":"d1e1","role":"textbox","name":"Name","line":1,"value":"","kind":"text","hint":"","href":"","form":0,"landmark":"","row":"","section":"","group":"","options":[],"opener":"","checked":null,"expanded":null,"current":false,"disabled":false,"required":true,"readonly":false,"invalid":false,"focused":false,"secret":false,"filled":false,"submits":false,"popup":false,"hidden":false,"covered":false,"frame":"","layer":""},"text":"Zoë Ada","value":"name","on":true,"over":null,"onto":null,"reply":"","saves":false,"move":0},"place":{"url":"https://reports.example/","document":"d1","from_post":false,"labels":["Report"],"address":"/ ","held":[],"form":"","twins":false},"outcome":"executed","problem":"","commits":false,"exploring":false,"searches":false,"aside":false,"decider":"embedded","confidence":0.95,"decide_ms":6.304918999376241,"act_ms":0.3091409998887684,"settle_ms":0.14312300118035637,"tokens":0,"cost":0,"effect":{"changed":true,"navigated":false,"tabs":0,"shows_prose":false,"entered":["Zoë Ada"],"success":"","complaint":"","requests":[],"dialogs":[],"downloads":[],"appeared":[],"added":[],"removed":[]}}');
INSERT INTO "journal" VALUES('done',2,'executed','{"number":2,"task":0,"action":{"operation":"click","target":{"ref":"d1e2","role":"button","name":"Send report","line":2,"value":"","kind":"","hint":"","href":"","form":0,"landmark":"","row":"","section":"","group":"","options":[],"opener":"","checked":null,"expanded":null,"current":false,"disabled":false,"required":false,"readonly":false,"invalid":false,"focused":false,"secret":false,"filled":false,"submits":true,"popup":false,"hidden":false,"covered":false,"frame":"","layer":""},"text":"","value":"","on":true,"over":null,"onto":null,"reply":"","saves":false,"move":0},"place":{"url":"https://reports.example/","document":"d1","from_post":false,"labels":["Report"],"address":"/ ","held":["Zoë Ada"],"form":"","twins":false},"outcome":"executed","problem":"","commits":true,"exploring":false,"searches":false,"aside":false,"decider":"embedded","confidence":0.95,"decide_ms":0.8913810015656054,"act_ms":0.9719100016809534,"settle_ms":0.20733899873448536,"tokens":0,"cost":0,"effect":{"changed":true,"navigated":true,"tabs":0,"shows_prose":true,"entered":[],"success":"The report has been sent.","complaint":"","requests":[{"method":"POST","url":"https://reports.example/send","status":200}],"dialogs":[],"downloads":[],"appeared":[],"added":["Thank you","The report has been sent."],"removed":["Report","Name","Send report"]}}');
INSERT INTO "journal" VALUES('paused',1,'executed','{"number":1,"task":0,"action":{"operation":"type","target":{"ref":"d1e1","role":"textbox","name":"Name","line":1,"value":"","kind":"text","hint":"","href":"","form":0,"landmark":"","row":"","section":"","group":"","options":[],"opener":"","checked":null,"expanded":null,"current":false,"disabled":false,"required":true,"readonly":false,"invalid":false,"focused":false,"secret":false,"filled":false,"submits":false,"popup":false,"hidden":false,"covered":false,"frame":"","layer":""},"text":"Zoë Ada","value":"name","on":true,"over":null,"onto":null,"reply":"","saves":false,"move":0},"place":{"url":"https://reports.example/","document":"d1","from_post":false,"labels":["Report"],"address":"/ ","held":[],"form":"","twins":false},"outcome":"executed","problem":"","commits":false,"exploring":false,"searches":false,"aside":false,"decider":"embedded","confidence":0.95,"decide_ms":1.1347130021022167,"act_ms":0.17497099906904623,"settle_ms":0.10446600208524615,"tokens":0,"cost":0,"effect":{"changed":true,"navigated":false,"tabs":0,"shows_prose":false,"entered":["Zoë Ada"],"success":"","complaint":"","requests":[],"dialogs":[],"downloads":[],"appeared":[],"added":[],"removed":[]}}');
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "preferences" VALUES('language','pt-BR');
CREATE TABLE runs (
            id TEXT PRIMARY KEY,
            started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
            status TEXT NOT NULL,
            owner TEXT NOT NULL,
            elapsed_ms REAL NOT NULL DEFAULT 0,
            goal TEXT NOT NULL,
            ending TEXT NOT NULL DEFAULT '{}',
            state TEXT NOT NULL
        );
INSERT INTO "runs" VALUES('done','2027-01-04T16:05:51.063Z','done','1@sample',240.4,'Send the report','{"url":"https://reports.example/send","answer":null,"reason":null,"detail":null}','{"id":"done","goal":"Send the report","start_url":"https://reports.example/","values":[{"name":"name","text":"Zoë Ada","secret":false,"file":""}],"approve_all":true,"limits":{"steps":50,"seconds":60.0,"person_seconds":120.0},"allowed_hosts":[],"status":"done","findings":[{"task":"Send the report","verdict":"confirmed","evidence":"The report has been sent.","url":"https://reports.example/send","step":2,"answer":""}],"picks":[],"steps":[],"calls":[],"approval":null,"visit":null,"route":[],"profile":"","extract":"","secret_origin":"https://reports.example/","secret_variables":[]}');
INSERT INTO "runs" VALUES('paused','2027-01-04T16:05:51.318Z','needs_approval','1@sample',9.5,'Send the report','{"url":"https://reports.example/","answer":null,"reason":"commitment","detail":"This needs approval: click button \"Send report\" on https://reports.example/ (Name: Zoë Ada)."}','{"id":"paused","goal":"Send the report","start_url":"https://reports.example/","values":[{"name":"name","text":"Zoë Ada","secret":false,"file":""}],"approve_all":false,"limits":{"steps":50,"seconds":60.0,"person_seconds":120.0},"allowed_hosts":[],"status":"needs_approval","findings":[],"picks":[],"steps":[],"calls":[],"approval":{"commitment":{"action":"click button \"Send report\"","page":"https://reports.example/","sends_to":"https://reports.example/send","values":{"Name":"Zoë Ada"}},"essence":"50ba291369891342","lines":[{"whole":"b6ce788d9786917c","wording":"b6ce788d9786917c","counter":false},{"whole":"dcd1d5223f73b3a9","wording":"dcd1d5223f73b3a9","counter":false},{"whole":"a44d35311325e654","wording":"a44d35311325e654","counter":false}],"granted":false,"requests":[]},"visit":{"url":"https://reports.example/","reloadable":true,"tab":"","document":"d1","spoiled":false,"cookies":[{"name":"session","value":"open","domain":"reports.example","path":"/"}],"local_storage":{"theme":"dark"},"session_storage":{"step":"1"}},"route":[],"profile":"","extract":"","secret_origin":"https://reports.example/","secret_variables":[]}');
CREATE TABLE turns (
            conversation_id TEXT NOT NULL REFERENCES conversations (id),
            number INTEGER NOT NULL,
            words TEXT NOT NULL,
            turn TEXT NOT NULL,
            PRIMARY KEY (conversation_id, number)
        );
INSERT INTO "turns" VALUES('conversation-1',1,'send the report
zoe ada

the report has been sent.','{"number":1,"text":"Send the report","state":"finished","activity":"working","steps":[{"number":1,"operation":"type","description":"type \"Zoë Ada\" in textbox \"Name\"","target":"Name","url":"https://reports.example/","outcome":"executed","problem":"","commits":false,"decider":"embedded","confidence":0.95,"decide_ms":6.3,"act_ms":0.3,"settle_ms":0.1,"tokens":0,"cost":0},{"number":2,"operation":"click","description":"click button \"Send report\"","target":"Send report","url":"https://reports.example/","outcome":"executed","problem":"","commits":true,"decider":"embedded","confidence":0.95,"decide_ms":0.9,"act_ms":1.0,"settle_ms":0.2,"tokens":0,"cost":0}],"request":null,"requests":0,"given":{"Name":"Zoë Ada"},"approvals":1,"conclusion":{"verdict":"confirmed","answer":"","findings":[{"task":"Send the report","verdict":"confirmed","evidence":"The report has been sent.","url":"https://reports.example/send","step":2,"answer":""}],"remaining":[],"reason":"","detail":"","complaint":"","stood_on":"","source":"","downloads":[],"notices":[]},"checks":0,"can_check":false,"elapsed_ms":0.0,"runs":["done"]}');
CREATE INDEX runs_by_status ON runs (status, started_at);
CREATE INDEX runs_by_time ON runs (started_at);
CREATE INDEX conversations_by_time ON conversations (updated_at);
COMMIT;
