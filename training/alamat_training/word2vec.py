"""Starts the words' embeddings from vectors that gensim learns on the texts alone, without labels."""

import numpy as np
import torch
from torch import Tensor

from .batches import Corpus
from .spec import Spec

WORDS_SEEN = 2_000_000
"""A small corpus is read again until about this many words have been seen."""
MOST_EPOCHS = 30
WINDOW = 2
"""A narrow window groups words by their role, such as city or street type, rather than by topic."""
SPREAD = 0.2
"""The standard deviation that the vectors are scaled to."""


def start_from_word2vec(table: Tensor, spec: Spec, seed: int) -> None:
    """Overwrites the table's rows of words, and clears those that training will never reach."""
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise SystemExit(f"`word2vec = true` needs gensim ({error}): pip install gensim") from error

    corpus, slot = Corpus(spec, validation=False), spec.slots.index("word")
    sentences: list[list[int]] = []
    trained = np.zeros(len(table), bool)
    for part, rows, arrays in zip(corpus.parts, corpus.rows, corpus.arrays, strict=True):
        features = np.asarray(arrays["features"], np.uint16)
        words = features[:, slot].tolist()
        sentences += [words[start : start + length] for start, length in rows[:, :2].tolist()]
        if part.per_epoch > 0:
            trained[features] = True

    epochs = min(max(WORDS_SEEN // sum(map(len, sentences)), 1), MOST_EPOCHS)
    shuffled = [sentences[index] for index in np.random.default_rng(seed).permutation(len(sentences))]
    # With one worker, a seed gives the same vectors each time.
    settings = {"window": WINDOW, "min_count": 1, "sg": 1, "epochs": epochs, "seed": seed, "workers": 1}
    learned = Word2Vec(shuffled, vector_size=table.shape[1], **settings).wv
    vectors = learned.vectors - learned.vectors.mean(0)

    table[torch.from_numpy(~trained)] = 0
    table[learned.index_to_key] = torch.from_numpy(vectors * SPREAD / vectors.std())
    # Row 0, for the words outside the vocabulary, was context for the others but adds nothing itself.
    table[0] = 0
