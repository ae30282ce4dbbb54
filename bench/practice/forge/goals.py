"""Chores on a code forge."""

from bench.practice.forge import Forge
from bench.practice.kit.goals import Goals

g = Goals(Forge)

g.navigate("issues", "tidepool-web issues", "/imogen/tidepool-web/issues", state="(open)?")
g.navigate("keys", "Take me to my SSH keys", "/user/settings/keys")
g.navigate(
    "closed-issue", "open the closed issue about the unknown harbour crash in tidepool", "/imogen/tidepool/issues/4"
)
g.navigate(
    "collaborators", "Open the collaborator settings for the dotfiles repo", "/imogen/dotfiles/settings/collaborators"
)
g.search("label", "list the tidepool issues labelled bug", "/imogen/tidepool/issues", label="bug", state="(open)?")
g.change(
    "repo",
    'create a private repo called moonphase with description "Lunar calendar"',
    g.created("repo", name="moonphase", description="Lunar calendar", private="yes"),
)
g.change(
    "issue",
    "File an issue on tidepool-web",
    g.created("issue", title="Favicon missing", body="The tab shows a blank icon.", repo="tidepool-web"),
    {"summary": "Favicon missing", "details": "The tab shows a blank icon."},
)
g.change("close", "close tidepool #5", g.changed("issue", "Typo in install guide", state="closed"))
g.change("star-fr", "mets une étoile au dépôt dotfiles", g.changed("repo", "dotfiles", starred="yes"))
g.change(
    "retitle",
    "In tidepool, retitle the Add CSV output issue to Add CSV and TSV output",
    g.changed("issue", "Add CSV output", title="Add CSV and TSV output"),
)
g.change("branch", "delete branch fix-dst-old from tidepool", g.deleted("branch", "fix-dst-old"))
g.change("delete-repo", "I don't need the scratch repo any more. Delete it.", g.deleted("repo", "scratch"))
g.change(
    "collaborator", "give lena access to tidepool-web", g.created("collaborator", name="lena", repo="tidepool-web")
)
g.steps(
    "comment-and-assign",
    'comment "Taking this one" on Add JSON output in tidepool and assign it to imogen',
    g.created("comment", text="Taking this one", issue="2"),
    g.changed("issue", 2, assignee="imogen"),
)
g.steps(
    "file-and-label",
    "Open a new tidepool issue titled Document the cache folder, then give it the docs label",
    g.created("issue", title="Document the cache folder", repo="tidepool", label="docs"),
)
g.steps(
    "account",
    "set my location to Bristol and remove the old laptop ssh key",
    g.changed("account", 1, location="Bristol"),
    g.deleted("key", "old laptop"),
)
g.answer("latest", "what's the latest release of tidepool?", r"v?2\.3\.1", r"v?2\.3\.0")
g.answer("readme", "Which port does the tidepool-web dev server use? Should be in the readme", "5180")
g.answer("author-es", "¿quién abrió la issue Crash on empty config de tidepool?", "ravi", "lena", "kofi")
g.answer("count", "how many branches does tidepool have", "3|three", "5")
g.refuse("no-such-repo", "delete the scratch-2025 repository")
g.ask_value("no-name", "Make me a new private repository", "/repo/create")
