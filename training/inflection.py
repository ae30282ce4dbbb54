"""The forms of a lemma that people and sites use: plurals, genders, commands and participles."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import simplemma
import wordfreq

_VOCABULARY = 40_000
_SEEN = 1.5  # Zipf frequency: about once in thirty million words.

# Each ending of a lemma, and what may stand in its place. Forms that nobody writes are dropped afterwards.
_PLURALS = {
    "es": {"": "s es", "ón": "ones", "z": "ces", "en": "enes"},
    "pt": {"": "s es", "ão": "ões ães ãos", "m": "ns", "l": "is ls", "el": "éis eis"},
    "fr": {"": "s x", "al": "aux als"},
    "de": {"": "e en n s er se nen"},
    "it": {"o": "i hi", "io": "i", "a": "e he", "e": "i"},
}
_AGREEMENTS = {
    "es": {"o": "a os as", "": "s es"},
    "pt": {"o": "a os as", "": "s es", "l": "is"},
    "fr": {"": "e s es le les ne nes", "er": "ers ère ères", "f": "fs ve ves", "al": "ale ales aux"},
    "de": {"": "e er es en em r s n"},
    "it": {"o": "a i e", "e": "i"},
}
_COMMANDS = {
    "es": {
        "ar": "a e es",
        "er": "e a as",
        "ir": "e a as",
        "car": "ca que ques",
        "gar": "ga gue gues",
        "zar": "za ce ces",
    }
    | {"iar": "ia ía ie íe ies íes", "uar": "úa úe", "cer": "ce zca", "uir": "uye uya"},
    "pt": {"ar": "a e", "er": "e a", "ir": "e a", "car": "ca que", "gar": "ga gue", "çar": "ça ce"}
    | {"uir": "ui ua", "gir": "ge ja", "ear": "eia eie"},
    "fr": {"er": "e ez", "ir": "is issez", "dre": "ds dez", "yer": "ie yez", "vrir": "vre vrez"},
    "de": {},
    "it": {"are": "a", "ere": "i", "ire": "i isci"},
}
_PARTICIPLES = {
    "es": {"ar": "ado ada ados adas ó", "er": "ido ida idos idas ió", "ir": "ido ida idos idas ió"},
    "pt": {"ar": "ado ada ados adas ou", "er": "ido ida idos idas eu", "ir": "ido ida idos idas ído ída ídos ídas iu"},
    "fr": {"er": "é ée és ées", "ir": "i ie", "dre": "du due"},
    "de": {},
    "it": {"are": "ato ata ati ate", "ere": "uto uta", "ire": "ito ita iti ite"},
}
# Irregular forms come from a lemmatiser, and are told apart by how they end.
_IRREGULAR_PARTICIPLE = {
    "es": r"(ierto|uelto|uesto|scrito|echo|isto)s?$",
    "pt": r"(salv|pag|abert|scrit|feit|aceit)[oa]s?$",
    "fr": r"(ert|mis|crit|pris|çu|lu|int|uit)e?s?$",
    "de": r"^\w*ge\w+(t|en)$|^(be|ver|er|ent|über|ab)\w+[^s]t$|iert$",
    "it": r"(nt|ss|lt|tt|us|rt|st|is)[oa]$",
}
_IRREGULAR_COMMAND = {
    "es": r"(?<![rbs])(?<!rí)[ae]$|(?<=[^aei]r)[ae]$|(?<=[^a]b)[ae]$",
    "pt": r"(?<![rv])(?<!i)(?<!ss)(?<!d)[ae]$",
    "fr": r"(?<!r)(?<!ri)ez$|(?<![ésn])e$|(?<![aoé]i)(?<!on)(?<!e)(?<!é)(?<!ra)s$",
    "de": r"(?!)",
    "it": r"(?!)",
}


@cache
def _forms_by_lemma(language: str) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for word in filter(str.isalpha, wordfreq.top_n_list(language, _VOCABULARY)):
        forms[simplemma.lemmatize(word, language).lower()].append(word)
        if language == "de":  # Its nouns are known only with their capital.
            forms[simplemma.lemmatize(word.title(), language).lower()].append(word)
    return forms


def _by_rule(lemma: str, endings: dict[str, str], language: str, seen: float = _SEEN) -> list[str]:
    old = max(filter(lemma.endswith, endings), key=len, default="")
    forms = (lemma.removesuffix(old) + new for new in endings.get(old, "").split())
    return [form for form in forms if wordfreq.zipf_frequency(form, language) >= seen]


def _of_word(lemma: str, kind: str, language: str) -> Iterator[tuple[str, str]]:
    if kind == "noun":
        known = [form for form in _forms_by_lemma(language).get(lemma, []) if language == "de" or form.endswith("s")]
        ruled = _by_rule(lemma, _PLURALS[language], language)
        # "cartes" is no plural of "cart": a vowel is added only after a consonant.
        ruled = [form for form in ruled if not (form == f"{lemma}es" and lemma[-1] in "aeo")]
        yield from ((form, "plural") for form in ruled + known)
    elif kind == "adjective":
        yield from ((form, "base") for form in _by_rule(lemma, _AGREEMENTS[language], language))
    elif kind == "verb":
        participles = _by_rule(lemma, _PARTICIPLES[language], language)
        yield from ((form, "past") for form in participles)
        # The texts behind the frequencies hold few commands, so these are kept unseen.
        yield from ((form, "base") for form in _by_rule(lemma, _COMMANDS[language], language, seen=0))
        for form in set(_forms_by_lemma(language).get(lemma, [])) - set(participles):
            if wordfreq.zipf_frequency(form, "en") > wordfreq.zipf_frequency(form, language):
                continue
            if re.search(_IRREGULAR_PARTICIPLE[language], form):
                yield form, "past"
            elif re.search(_IRREGULAR_COMMAND[language], form) and len(form) <= len(lemma) + 1:
                yield form, "base"


@cache
def inflections(lemma: str, kind: str, language: str) -> list[tuple[str, str]]:
    """Each other form, and whether it is a `base`, `plural` or `past` one. A phrase inflects in its first word."""
    head, space, rest = lemma.partition(" ")
    if not head.isalpha() or (space and language == "de"):
        return []
    return sorted({(form + space + rest, shape) for form, shape in _of_word(head, kind, language) if form != head})
