"""What the encoder is taught about wordings, and how that is judged.

Untrained, it finds "enable" and "disable" nearly the same. It learns which wordings can stand for each other and, for a
text that begins with `WHERE`, under which menu a thing is found.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import softplus

from jevelin.core.evidence.grounding import SAME
from jevelin.core.ports import WHERE
from training.concepts import concepts, is_held_out

_CONCEPTS, _KEPT_TEXTS = 56, 12
_BORDER, _HUB_BORDER, _SHARPNESS = 0.6, 0.4, 12
Embed = Callable[[Sequence[str]], Tensor]


def _separation(cosines: Tensor, rows: Sequence[set[str]], columns: Sequence[str], border: float) -> Tensor:
    """Each row's own column belongs above the border, and all that no concept relates to it below."""
    logits = _SHARPNESS * (cosines - border)
    strangers = logits.masked_fill(torch.tensor([[column in row for column in columns] for row in rows]), -30)
    return softplus(-logits.diagonal()).mean() + softplus(strangers.logsumexp(1) - 0.5).mean()


class Lessons:
    def __init__(self, embed: Embed, ordinary: list[str]) -> None:
        """`ordinary` texts are held to the vectors that they have now, so that what the base knows is not lost."""
        self._embed, self._ordinary = embed, ordinary
        self._taught = [replace(c, wordings=[w for w in c.wordings if not is_held_out(w)]) for c in concepts()]
        self._same: dict[str, set[str]] = defaultdict(set)
        self._under: dict[str, set[str]] = defaultdict(set)
        for concept in self._taught:
            for name in concept.names:
                self._same[name].update(concept.names)
                self._under[name].update(concept.hubs + concept.names)
        with torch.no_grad():
            self._old = embed(ordinary)

    def loss(self) -> Tensor:
        batch = random.sample(self._taught, _CONCEPTS)
        asked = [random.choice(c.wordings if c.wordings and random.random() < 0.75 else c.names) for c in batch]
        pairs = list(zip(asked, batch, strict=True))
        labels = [random.choice([label for label in c.labels if label != name] or c.labels) for name, c in pairs]
        labels += [other for c in batch for other in random.sample(c.others, min(len(c.others), 2))]
        placed = [(name, random.choice(c.hubs)) for name, c in pairs if c.hubs][: _CONCEPTS // 2]
        hubs, kept = [hub for _, hub in placed], random.sample(range(len(self._ordinary)), _KEPT_TEXTS)
        parts = [asked, labels, [WHERE + name for name, _ in placed], hubs, [self._ordinary[at] for at in kept]]
        vectors = self._embed([text for part in parts for text in part]).split([len(part) for part in parts])
        same, under = [self._same[name] for name in asked], [self._under[name] for name, _ in placed]
        return (
            _separation(vectors[0] @ vectors[1].T, same, labels, _BORDER)
            + 0.5 * _separation(vectors[2] @ vectors[3].T, under, hubs, _HUB_BORDER)
            + 3 * (1 - (vectors[4] * self._old[kept]).sum(1)).mean()
        )


@torch.no_grad()
def report(name: str, embed: Embed) -> None:
    """On wordings that training never saw, each among its concept's near misses and 35 other labels."""
    chance, everything = random.Random(0), concepts()
    labels = sorted({label for concept in everything for label in concept.labels})
    hubs = sorted({hub for concept in everything for hub in concept.hubs})
    cases = [(w, c) for c in everything for w in c.wordings if is_held_out(w) and w not in labels]
    texts = [*labels, *hubs, *(text for w, c in cases for text in (w, WHERE + w, *c.others))]
    vector = dict(zip(texts, embed(texts), strict=True))
    marks: dict[str, list[bool]] = defaultdict(list)
    for wording, concept in cases:
        strangers = [label for label in concept.others + chance.sample(labels, 35) if label not in concept.names]
        own = float(vector[wording] @ vector[chance.choice(concept.labels)])
        rival = max(float(vector[wording] @ vector[label]) for label in strangers)
        marks["right label first"].append(own > rival)
        marks["and accepted"].append(own > max(rival, SAME))
        marks["a wrong one acceptable"].append(rival > SAME)
        if concept.hubs:
            menu = [concept.hubs[0], *chance.sample(hubs, 9)]
            best = max(menu, key=lambda hub: float(vector[WHERE + wording] @ vector[hub]))
            marks["right menu of ten"].append(best in concept.hubs)
    shares = ", ".join(f"{what} {sum(m) / len(m):.1%}" for what, m in marks.items())
    print(f"{name}, {len(cases)} held-out wordings: {shares}")
