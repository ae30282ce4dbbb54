"""Classes of English words, as stems. They describe the language and the usual vocabulary of interfaces."""

import re
from functools import lru_cache

from jevelin.core.language import phrasebook
from jevelin.core.language.words import english, is_foreign, key_set, keys, plain, stem

# These three hold words as spelled, since stemming would merge them with others ("not" and "note").
DETERMINERS = frozenset("the a an my our your his her their its it them this that these those me all every".split())
GLUE = DETERMINERS | frozenset(
    """i we you he she they us him s t d ll m re ve some any each and or but then so also too of in on at to into onto
    for from by with within without as about under over up down out off via using through is are was were be been being
    am do does did has have had can could would should will shall may might must please pls kindly just now first next
    finally afterwards after once again there here what whats which who whom whose when where why how many much if
    whether want need like let lets back not no yes thanks thank ok currently right really quickly exactly according
    instead already still hi hello hey something actually simply oops comes
    well anyway straight away both afterward going
    coming rid somewhere anymore""".split()
) - {"first"}
PRONOUNS = frozenset("it its them their him his her".split())
ALL = frozenset("all every each both everything everyone everybody".split())
ORDINALS = {
    word: at for at, word in enumerate("first second third fourth fifth sixth seventh eighth ninth tenth".split())
}
ORDINALS |= {"top": 0, "1st": 0, "2nd": 1, "3rd": 2, "4th": 3, "5th": 4, "last": -1, "bottom": -1, "final": -1}
NUMERALS = dict(zip(keys("one two three four five six seven eight nine ten eleven twelve"), range(1, 13), strict=True))
PREPOSITIONS = frozenset("in on at under from for to of with by as into onto within inside via using".split())
QUESTION_WORDS = frozenset("what whats which who whom whose when where why how".split())

FILLER = key_set(
    """page section form link button tab site website app screen new item entry record field value list doc
    documentation detail called named titled entitled option box checkbox menu suggestion result article line text
    dropdown thing given provided supplied following saying says said listed shown existing current one info information
    area panel reference content end bottom overview everything anything use used get got take mention top appear
    instruction guide chapter document topic unit stand mean meaning quick term word called know happen
    software application management another system stuff folder dollar euro pound sure credential
    usual normal regular sheet asking"""
)
AS_IT_STANDS = key_set("current existing listed shown given provided supplied following usual normal regular top one")
"""Words that describe a thing without telling it from others."""
EVERYWHERE = key_set("site website doc documentation page result wiki")
TEXTS = key_set("guide chapter section article")
UNITS = key_set("dollar euro pound buck usd eur gbp percent second minute hour day week month unit piece copy")
INTRODUCERS = key_set("called named titled entitled")
QUOTERS = key_set("saying says reading")
TITLES = key_set("name title subject summary headline username")

OPEN = key_set("open go visit navigate browse view show display see take bring head jump pull read find locate follow")
SEARCH = key_set("search look query")
ASK = key_set("report tell count")
PRESS = key_set("click press tap hit expand toggle")
FILL = key_set("fill enter type put choose select pick tick check untick uncheck accept agree use leave keep specify")
VIEW = key_set("filter sort narrow")
CREATE = key_set("add create new make register signup compose write insert append post start")
NEW = key_set("new add create compose")
"""On the way to a blank form."""
EDIT = key_set(
    """edit change update modify rename set correct fix replace mark turn switch enable disable activate deactivate
    assign move give raise lower increase decrease bump adjust grant revoke make flag"""
)
DELETE = key_set("delete remove erase discard trash destroy drop clear purge wipe")
SAVE = key_set("save submit apply confirm finish complete done ok create add update send post register signup go")
BUY = key_set("buy pay purchase order place book reserve donate transfer payment")
SEND = key_set("send publish post share invite reply forward release deploy")
OTHER_COMMITS = key_set(
    """cancel subscribe unsubscribe approve reject decline archive merge revert restore reset ban block unpublish
    withdraw upgrade vote join upload import terminate"""
)
TOGGLES = key_set(
    """star unstar favourite favorite like unlike upvote downvote pin unpin lock unlock close reopen resolve pause
    resume mute unmute follow unfollow watch unwatch unarchive unblock duplicate clone fork"""
)
"""Small changes, which sites often make by a plain link or an icon."""
MAKE = CREATE | key_set("send email message contact invite pay transfer book reserve schedule subscribe request")
RESPOND = key_set("reply forward answer comment")
PURCHASE = key_set("buy purchase order place pay checkout")
STATES = key_set("complete finished done star favourite favorite recent latest")
UNMARKING = key_set("unstar unfavourite unfavorite unlike unwatch")
ADVANCE = key_set("continue next proceed checkout review")
AFFIRM = key_set("yes confirm ok okay sure proceed continue")
DISMISS = key_set("cancel no back close dismiss reset preview")
CART = key_set("cart basket bag trolley")
COLLECTIONS = CART | key_set("wishlist favourites favorites watchlist bookmarks")
"""What one adds things to that exist already."""
SWITCH_ON = key_set("enable activate reactivate resume unmute subscribe")
SWITCH_OFF = key_set("untick uncheck disable deactivate revoke unselect deselect pause mute unsubscribe")

_REVERSES = """close reopen, resolve reopen, pause resume, enable disable, activate deactivate, archive restore,
    add remove, on off, start stop, join leave"""
REVERSES = [key_set(pair) for pair in _REVERSES.split(",")]
# Words that an encoder finds alike because they are alternatives to each other.
CONTRASTS = key_set(
    """monday tuesday wednesday thursday friday saturday sunday weekday weekend january february march april june july
    august september october november december today tomorrow yesterday morning evening breakfast lunch dinner first
    second third last minimum maximum highest lowest newest oldest cheapest open close start end buyer seller sender
    recipient male female enable disable public private incoming outgoing daily weekly monthly yearly north south east
    west red green blue black white yellow small medium large nobody none import export upload download
    arrival departure urgent critical blocker high major normal low minor trivial"""
)

GESTURES = key_set("doubleclick rightclick hover drag scroll")

COMMITTING = (CREATE | EDIT | DELETE | SAVE | BUY | SEND | OTHER_COMMITS | PRESS | {"checkout"}) - key_set(
    "go new done"
)
VERBS = (
    GESTURES
    | (OPEN | SEARCH | ASK | PRESS | FILL | VIEW | CREATE | EDIT | DELETE | SAVE | BUY | SEND | OTHER_COMMITS | ADVANCE)
    - key_set("payment done ok next")
    | key_set("signin signout get list download export attach close run perform try file log email contact schedule")
    | TOGGLES
)

_SYNONYMS = [
    key_set(group)
    for group in (
        "add create new introduced",
        "edit change update modify pencil",
        "delete remove erase trash",
        "cart basket bag trolley",
        "settings preferences options configuration config gear cog",
        "price cost",
        "weigh weight",
        "balance available",
        "left remain available",
        "email mail message",
        "phone telephone tel mobile",
        "username user",
        "username signin",
        "user account",
        "issue ticket bug",
        "past history previous",
        "staff employee",
        "street address",
        "ship send deliver delivery",
        "complete finished done",
        "customer client",
        "assignee assigned owner owns",
        "rating score star",
        "invoice bill billing",
        "contact reach",
        "account profile",
        "quantity qty",
        "stock inventory",
        "author writ",
        "born birth birthday",
        "company organization organisation employer",
        "city town",
        "home start homepage main front",
        "history revision",
        "recent latest lately",
        "register signup registration",
        "task todo",
        "message comment body note",
        "picture photo image",
        "status state",
        "module library package",
        "parameter argument param arg",
        "maximum max",
        "minimum min",
        "admin administration administrator",
        "faq question",
        "thread topic discussion",
        "repo repository",
        "tag label",
        "star unstar favourite favorite",
        "publish publication",
    )
]
_KIN = {key: frozenset().union(*(g for g in _SYNONYMS if key in g)) for group in _SYNONYMS for key in group}


def is_inflected(word: str) -> bool:
    """ "Saved", "saving" and "saves" are no commands; "bring", "proceed" and "press" are."""
    return bool(re.search(r"(?<!e)ed$|[aeiouy]\w*ing$|[^su]s$", word))


@lru_cache(maxsize=65_536)
def command_in(label: str) -> str:
    """The key of the word that says what to do: the first, or a German verb at the end."""
    words, found = english(label), phrasebook.entry("".join(plain(label)[-1:]))
    is_last = found and found.anywhere and found.senses.get("de", [""])[0].startswith(phrasebook.OPENS)
    word = found.anywhere[0] if found and is_last else "".join(words[:1])
    # "Remove" is a command; "Removed features" is not.
    return "" if is_inflected(word) else stem(word)


def foreign_glue(text: str) -> frozenset[str]:
    """The function words of a foreign text. "Con" and "die" are such only among foreign words."""
    entries = ((word, phrasebook.entry(word)) for word in (plain(text) if is_foreign(text) else ()))
    mains = ((word, own[0]) for word, found in entries if found for own in found.senses.values())
    return frozenset(word for word, sense in mains if sense.lstrip(phrasebook.OPENS) in GLUE)


@lru_cache(maxsize=65_536)
def telling_keys(text: str) -> tuple[str, ...]:
    """A text's keys without its function words."""
    foreign = foreign_glue(text)
    return tuple(stem(word) for word in english(text) if word not in GLUE and word not in foreign)


@lru_cache(maxsize=65_536)
def commands_in(label: str) -> frozenset[str]:
    """The keys of the words that could be commands. "Closed" names a list, where "Close" closes."""
    return frozenset(stem(word) for word in english(label) if not is_inflected(word))


def advances(label: str) -> bool:
    """Whether a button's label says that it leads to a further step."""
    words = keys(label)
    return "review" in words[:1] or not (ADVANCE - {"review"}).isdisjoint(words)


@lru_cache(maxsize=1024)
def verb_family(verb: str) -> frozenset[str]:
    """The words on a control that does, or begins to do, what the verb says."""
    families = [
        (CREATE | {"put"}, key_set("add create new")),
        (key_set("register signup join"), key_set("register signup join create")),
        (EDIT, key_set("edit change update modify")),
        (key_set("complete finish resolve"), key_set("complete finish resolve done")),
        (key_set("duplicate copy clone"), key_set("duplicate copy clone")),
        (key_set("star favourite favorite"), key_set("star favourite favorite")),
        (key_set("unarchive restore"), key_set("unarchive restore")),
        (key_set("run trigger execute launch"), key_set("run trigger execute launch build start")),
        (key_set("pause suspend"), key_set("pause suspend")),
        (key_set("resume unpause"), key_set("resume unpause")),
        (DELETE, DELETE),
        (key_set("send email message write compose contact"), key_set("send compose new write")),
        (key_set("transfer move"), key_set("transfer move")),
        (key_set("book reserve schedule"), key_set("book reserve schedule get")),
        (key_set("signup subscribe join"), key_set("signup subscribe join")),
        (key_set("subscribe watch follow"), key_set("subscribe watch follow")),
        (key_set("unsubscribe unwatch unfollow"), key_set("unsubscribe unwatch unfollow")),
        (key_set("reply answer comment"), key_set("reply answer comment respond")),
        (key_set("download export"), key_set("download export")),
        (key_set("upload attach"), key_set("upload attach")),
        (PURCHASE, PURCHASE - {"checkout"}),
    ]
    return frozenset({verb}).union(*(words for verbs, words in families if verb in verbs))


def kin(key: str) -> frozenset[str]:
    """The word and those that interfaces use for the same thing."""
    return _KIN.get(key) or frozenset({key})
