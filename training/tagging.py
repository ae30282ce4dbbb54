"""What the encoder is taught about goals, and how that is judged."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from jevelin.core.goal_reading.tags import OUTPUTS, USUAL_VERBS, Tagging
from jevelin.core.goals.goal import Act
from jevelin.core.goals.terms import Role, Term
from training.concepts import concepts
from training.tagged_goals import ROLES, Labelled, Variety, examples, labelled

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_ACTS = list(Act)


def batches(epochs: int, size: int, length_of: Callable[[Labelled], int]) -> Iterator[tuple[float, list[Labelled]]]:
    """Freshly varied goals of one length, with the share of the training that lies behind."""
    sources = [example for example in examples() if not example.held_out]
    nouns = [name for concept in concepts() for name in concept.labels if len(name.split()) <= 2]
    variety = Variety(sources, {"k": random.sample(nouns, len(nouns) // 3)}, seed=0)
    for epoch in range(epochs):
        by_length = defaultdict(list)
        for example in random.sample(sources, len(sources)):
            if (goal := labelled(variety.of(example) if random.random() < 0.7 else example)).tasks:
                by_length[length_of(goal)].append(goal)
        found = [same[at : at + size] for same in by_length.values() for at in range(0, len(same), size)]
        for at, batch in enumerate(random.sample(found, len(found))):
            yield (epoch + at / len(found)) / epochs, batch


def loss_of(scores: Tensor, goals: Sequence[Labelled]) -> Tensor:
    """`scores` has a row for each term of each goal."""
    roles, phrases, starts, acts, verbs = scores.float().split(OUTPUTS, 1)
    sizes = [end - start for goal in goals for start, end, _ in goal.tasks]
    labels = [act.partition(":") for goal in goals for _, _, act in goal.tasks]
    own_task = torch.repeat_interleave(torch.arange(len(sizes)), torch.tensor(sizes))
    members = (own_task == torch.arange(len(sizes))[:, None]).float()
    means = members / members.sum(1, keepdim=True)
    true_roles = torch.tensor([ROLES.index(role) for goal in goals for role in goal.roles])
    true_phrases = torch.tensor([float(opens) for goal in goals for opens in goal.opens_phrase])
    true_starts = torch.tensor([float(at == 0) for size in sizes for at in range(size)])
    true_acts = torch.tensor([_ACTS.index(Act(act)) for act, _, _ in labels])
    true_verbs = torch.tensor([USUAL_VERBS.index(verb) if verb in USUAL_VERBS else 0 for _, _, verb in labels])
    is_other = true_acts == _ACTS.index(Act.DO)
    return (
        cross_entropy(roles, true_roles, label_smoothing=0.01)
        + binary_cross_entropy_with_logits(phrases[:, 0], true_phrases)
        + 2 * binary_cross_entropy_with_logits(starts[:, 0], true_starts)
        + 0.5 * cross_entropy(means @ acts, true_acts, label_smoothing=0.01)
        + 0.5 * (cross_entropy(means @ verbs, true_verbs, reduction="none") * is_other).mean()
    )


def report(name: str, read: Callable[[list[Term]], Tagging]) -> None:
    """On the goals that training never saw, through the product's own arithmetic."""
    marks: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for example in (example for example in examples() if example.held_out):
        goal = labelled(example)
        tagging = read(goal.terms)
        roles = [max(tag.roles, key=tag.roles.__getitem__) for tag in tagging.tags]
        odds = [(tagging.act(start, end)[0], act.partition(":")[0]) for start, end, act in goal.tasks]
        entered = (Role.VALUE, Role.CHOICE)
        right = marks["English" if example.language == "en" else "other languages"]
        right["roles"] += [ours == true for ours, true in zip(roles, goal.roles, strict=True)]
        right["tasks"].append(1 + sum(tag.opens_task > 0.5 for tag in tagging.tags[1:]) == len(goal.tasks))
        right["acts"] += [max(acts, key=acts.__getitem__) == act for acts, act in odds]
        same_values = [role in entered for role in roles] == [role in entered for role in goal.roles]
        right["values"] += [same_values] * (Role.VALUE in goal.roles)
    for group, right in marks.items():
        shares = ", ".join(f"{what} {sum(m) / len(m):.1%}" for what, m in right.items() if m)
        print(f"{name}, {len(right['tasks'])} held-out goals ({group}): {shares}")
