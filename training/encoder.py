"""Fine-tunes one encoder both to read goals and to compare wordings, and writes it as 8-bit ONNX."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from jevelin.core.goal_reading.looks import LOOKS, WORD_PIECES, pieces_of, words_of
from jevelin.core.goal_reading.tags import OUTPUTS, Tagging
from jevelin.core.goals.terms import Term
from jevelin.deciders.embedded.loading import FOLDER, MODEL, TOKENIZER
from training import similarity, tagging
from training.tagged_goals import Labelled, examples

EPOCHS, BATCH = 9, 64
_STEPS_A_LESSON = 2
_RATE, _NEW_RATE = 3.5e-4, 2e-3


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(tagging.BASE)
        self.bert = AutoModel.from_pretrained(tagging.BASE, add_pooling_layer=False, attention_probs_dropout_prob=0)
        self.looks = nn.Embedding.from_pretrained(torch.zeros(LOOKS, 384), freeze=False, padding_idx=0)
        self.head = nn.Linear(384, sum(OUTPUTS))
        self._cut = cache(lambda text: self.tokenizer.encode(text, add_special_tokens=False))

    def forward(self, ids: Tensor, looks: Tensor) -> tuple[Tensor, Tensor]:
        states = self.bert.embeddings(ids) + self.looks(looks)
        for layer in self.bert.encoder.layer:
            states = layer(states)
        return nn.functional.normalize(states.float().mean(1)), self.head(states)

    def pieces(self, terms: Sequence[Term]) -> tuple[list[int], list[int], list[int]]:
        return pieces_of(words_of(terms), lambda text: self._cut(text)[:WORD_PIECES])

    def scores(self, goals: Sequence[Labelled]) -> Tensor:
        """The goals have the same number of pieces."""
        ids, looks, firsts = zip(*(self.pieces(goal.terms) for goal in goals), strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            scores: Tensor = self(torch.tensor(ids), torch.tensor(looks))[1]
        return scores[[row for row, own in enumerate(firsts) for _ in own], [at for own in firsts for at in own]]

    def embed(self, texts: Sequence[str]) -> Tensor:
        """Texts of one length go together, so that none is padded."""
        by_length = defaultdict(list)
        for text in dict.fromkeys(texts):
            ids = pieces_of([(text, 0)], self._cut)[0]
            by_length[len(ids)].append((text, ids))
        groups = [torch.tensor([ids for _, ids in group]) for group in by_length.values()]
        with torch.autocast("cpu", torch.bfloat16):
            vectors = torch.cat([self(ids, torch.zeros_like(ids))[0] for ids in groups])
        places = {text: at for at, (text, _) in enumerate(pair for group in by_length.values() for pair in group)}
        return vectors[[places[text] for text in texts]]

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.bert.set_attn_implementation("eager")
        inputs, sample = ["ids", "looks"], (torch.tensor([[101, 2000, 3000, 102]]), torch.tensor([[0, 1, 2, 0]]))
        with tempfile.TemporaryDirectory() as scratch:
            exact, axes = Path(scratch, MODEL), {name: {1: "pieces"} for name in inputs}
            torch.onnx.export(
                self.eval(),
                sample,
                exact,
                input_names=inputs,
                output_names=["vector", "scores"],
                dynamic_axes=axes,
                dynamo=False,
            )
            quantize_dynamic(exact, folder / MODEL, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        self.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)


def _fit(model: Model, epochs: int) -> None:
    words = sorted(word for word in model.tokenizer.vocab if word.isalpha() and word.isascii())
    sentences = [e.text.lower() for e in examples() if e.language == "en" and 35 < len(e.text) < 45]
    lessons = similarity.Lessons(model.embed, random.sample(words, 2500) + sentences[:400])
    new = [*model.looks.parameters(), *model.head.parameters()]
    optimiser = torch.optim.AdamW([{"params": model.bert.parameters()}, {"params": new}], fused=True)
    for step, (progress, batch) in enumerate(
        tagging.batches(epochs, BATCH, lambda goal: len(model.pieces(goal.terms)[0]))
    ):
        for group, rate in zip(optimiser.param_groups, (_RATE, _NEW_RATE), strict=True):
            group["lr"] = rate * min((step + 1) / 40, 1 - progress)
        optimiser.zero_grad()
        # A rare length makes a small batch, which must not count as a whole one.
        loss = tagging.loss_of(model.train().scores(batch), batch) * len(batch) / BATCH
        model.eval()
        torch.autograd.backward(loss + 0.6 * lessons.loss() if step % _STEPS_A_LESSON == 0 else loss)
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()


def build(epochs: int = EPOCHS, folder: Path = FOLDER) -> None:
    torch.manual_seed(0)
    random.seed(0)
    model = Model().eval()
    similarity.report("base encoder", model.embed)
    _fit(model, epochs)
    similarity.report("encoder", model.embed)
    model.save(folder)
    saved = onnxruntime.InferenceSession(folder / MODEL)

    def read(terms: list[Term]) -> Tagging:
        ids, looks, firsts = model.pieces(terms)
        return Tagging(saved.run(None, {"ids": [ids], "looks": [looks]})[1][0][firsts].tolist())

    tagging.report("encoder", read)


if __name__ == "__main__":
    build()
