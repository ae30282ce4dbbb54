"""Builds the table that core/language/phrasebook.py reads: `python -m training.glossary`.

data/glossary.tsv is model-written. Each row is an English word, its kind, and its lemmas in five languages. `~` marks a
lesser sense of a lemma. `!` marks one that interfaces use so much that it counts though English has the spelling too.
"""

import csv
import gettext
import importlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import django
import simplemma
import wordfreq

from jevelin.core.language import lexicon
from jevelin.core.language.phrasebook import LANGUAGES, OPENS, TABLE
from jevelin.core.language.words import plain, stem
from training.inflection import inflections

SOURCE = Path(__file__).parent / "data/glossary.tsv"
# English words and names that are too rare for their frequency to tell.
_ALSO_ENGLISH = SOURCE.with_name("also_english.txt")
_LEMMA, _INFLECTED, _LESSER, _CATALOGUE = range(4)
_NAME_LOCALES = ["en_US", "es_ES", "es_MX", "pt_BR", "fr_FR", "de_DE", "it_IT"]
_CATALOGUES = ["conf", "contrib/admin", "contrib/auth", "contrib/flatpages", "contrib/sites", "contrib/sessions"]
_PAST = dict(
    pair.split(":")
    for pair in """send:sent buy:bought pay:paid make:made write:written find:found hide:hidden show:shown set:set
    put:put reset:reset read:read choose:chosen give:given take:taken get:got tell:told go:gone keep:kept leave:left
    sell:sold run:run forget:forgot know:known mean:meant cost:cost undo:undone withdraw:withdrawn submit:submitted
    cancel:cancelled stop:stopped ban:banned flag:flagged drag:dragged skip:skipped ship:shipped pin:pinned tap:tapped
    transfer:transferred""".split()
)
# Zipf frequencies. English text quotes other languages, so a word counts as English by how much of its use is there.
_COMMON, _KNOWN, _QUOTED = 3.6, 2.3, 1.6
_SHORT = 3


@dataclass(frozen=True, order=True)
class Sense:
    rank: int
    row: int
    english: str
    language: str
    form: str
    kind: str
    opens: bool = False
    """A command or a question word, so the likelier sense where a clause begins."""
    forced: bool = False


def _folded(text: str) -> str:
    return " ".join(plain(text))


def _keys(english: str) -> tuple[str, ...]:
    return tuple(map(stem, plain(english)))


def _shaped(english: str, shape: str) -> str:
    if shape == "plural":
        plural = re.sub(r"(?<=[^aeiou])y$", "ie", english) + ("es" if english.endswith(("ss", "x", "ch")) else "s")
        return plural if _keys(plural) == _keys(english) else english
    if shape == "past":
        verb, space, rest = english.partition(" ")
        return (_PAST.get(verb) or re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed") + space + rest
    return english


def _written() -> Iterator[Sense]:
    with SOURCE.open(encoding="utf-8") as source:
        rows = list(csv.DictReader(source, delimiter="\t"))
    for at, row in enumerate(rows):
        english, kind = row["english"], row["kind"]
        for language in LANGUAGES:
            for entry in filter(None, row[language].split(",")):
                lemma, lesser, forced = entry.lstrip("~!"), entry[0] == "~", entry[0] == "!"
                opens = kind == "question" or (kind == "verb" and not lesser)
                yield Sense(_LESSER if lesser else _LEMMA, at, english, language, lemma, kind, opens, forced)
                for form, shape in inflections(lemma, kind, language):
                    # As a bare word, "pedidos" is a noun before it is a participle.
                    order = at + len(rows) * (kind == "verb") * (1 + (shape == "past"))
                    rank = _LESSER if lesser else _INFLECTED
                    yield Sense(rank, order, _shaped(english, shape), language, form, kind, opens and shape == "base")


def _catalogued() -> Iterator[Sense]:
    """The single words of Django's catalogues that translate one short English label and no other."""
    for language in LANGUAGES:
        labels = defaultdict(set)
        for folder in _CATALOGUES:
            locale = Path(django.__file__).parent / folder / "locale" / {"pt": "pt_BR"}.get(language, language)
            for path in locale.glob("LC_MESSAGES/*.mo"):
                with path.open("rb") as file:
                    messages = vars(gettext.GNUTranslations(file))["_catalog"]
                for english, form in messages.items():
                    if isinstance(english, str) and re.fullmatch(r"\w{4,}( \w+)?", english) and form.isalpha():
                        labels[form.lower()].add(english.lower())
        for form, (english, *others) in labels.items():
            if not others and len(form) > _SHORT + 1 and english.isascii() and form not in english.split():
                yield Sense(_CATALOGUE, 0, english, language, form, "fixed")


@cache
def _personal_names() -> frozenset[str]:
    people = {code: importlib.import_module(f"faker.providers.person.{code}").Provider for code in _NAME_LOCALES}
    names = [name for provider in people.values() for name in provider.first_names] + list(people["en_US"].last_names)
    return frozenset(map(_folded, names))


@cache
def _listed_as_english() -> frozenset[str]:
    glosses = (word for sense in _written() for word in plain(sense.english))
    return frozenset([*_ALSO_ENGLISH.read_text().split(), *glosses])


def _is_english(word: str, senses: list[Sense]) -> bool:
    here = wordfreq.zipf_frequency(word, "en")
    abroad = max(wordfreq.zipf_frequency(sense.form, sense.language) for sense in senses)
    in_dictionary = simplemma.is_known(word, "en")
    if word in _listed_as_english() or here >= _COMMON:
        return True
    if in_dictionary and senses[0].rank != _LEMMA:  # Little is lost with a rare form.
        return here >= _KNOWN - 0.5 and abroad - here < _QUOTED + 0.5
    return here >= _KNOWN and abroad - here < (_QUOTED if in_dictionary else _QUOTED / 2)


def _is_ambiguous(folded: str, senses: list[Sense]) -> bool:
    """Whether an English page could mean something else by it."""
    if any(sense.forced for sense in senses):
        return False
    if " " in folded:
        return all(wordfreq.zipf_frequency(word, "en") >= _COMMON + 1.3 for word in folded.split())
    # "de" and "di" both mean "of", but as codes and in names they must stay apart.
    is_a_particle = len(folded) <= _SHORT and senses[0].english in lexicon.GLUE - {"yes", "no", "not"}
    is_tiny = len(folded) < _SHORT
    is_a_name = folded in _personal_names() and wordfreq.zipf_frequency(folded, "en") >= _KNOWN
    return is_a_particle or is_tiny or is_a_name or _is_english(folded, senses)


def _main(senses: list[Sense]) -> Sense:
    """Among languages, the one that uses the spelling most. Where one of them deletes by it, that one."""
    firsts = {sense.language: sense for sense in reversed(senses)}.values()

    def weight(sense: Sense) -> float:
        deletes = sense.rank < _LESSER and sense.english == "delete"
        frequency = wordfreq.zipf_frequency(sense.form, sense.language)
        return frequency - sense.rank - 2 * (sense.kind == "function") + 9 * deletes

    return next((sense for sense in senses if sense.forced), max(firsts, key=weight))


def _columns(senses: list[Sense]) -> list[str]:
    columns = []
    for language in LANGUAGES:
        own = [sense for sense in senses if sense.language == language]
        own = [sense for sense in own if sense.rank < _CATALOGUE] or own
        opening = next((sense.english for sense in own if sense.opens), None)
        columns.append(",".join(OPENS * (word == opening) + word for word in dict.fromkeys(s.english for s in own)))
    return columns


def _lines() -> Iterator[str]:
    by_spelling = defaultdict(list)
    for sense in [*_written(), *_catalogued()]:
        by_spelling[_folded(sense.form)].append(sense)
    for folded, senses in by_spelling.items():
        senses.sort(key=lambda sense: (sense.rank, not sense.form.isascii(), sense))
        english = _main(senses).english
        anywhere = "" if _keys(english) == _keys(folded) or _is_ambiguous(folded, senses) else _folded(english)
        unaccented = sorted(senses, key=lambda sense: (sense.rank >= _LESSER, not sense.form.isascii()))
        yield "\t".join([folded, anywhere, *_columns(unaccented)]).rstrip("\t")
        # An accent may settle the sense: "é" and "e", "où" and "ou", "supprimé" and "supprime".
        for form in {sense.form for sense in senses if sense.form.isalpha() and not sense.form.isascii()}:
            exact = _columns([sense for sense in senses if sense.form == form])
            if any(own and own != shared for own, shared in zip(exact, _columns(unaccented), strict=True)):
                yield "\t".join([form, "", *exact]).rstrip("\t")


def _new_things() -> Iterator[str]:
    """Portuguese "nova" is a name too, but not before a noun."""
    nouns = [s for s in _written() if s.language == "pt" and s.kind == "noun" and s.rank == _LEMMA]
    first_senses = {_folded(sense.form): sense.english for sense in reversed(nouns)}
    for noun, english in first_senses.items():
        if re.fullmatch(r"\w+(a|ao|em|de|e)", noun):
            yield f"nova {noun}\tnew {_folded(english)}"


def build() -> None:
    TABLE.write_bytes(b"\n".join(sorted(line.encode() for line in [*_lines(), *_new_things()])) + b"\n")


if __name__ == "__main__":
    build()
