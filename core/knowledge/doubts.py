"""Ways in which a close match is known not to be an answer. The fit sees too few of each."""

from rapidfuzz.distance import Indel

from core.knowledge.index import Index
from core.knowledge.lexicon import stemmer, words
from core.knowledge.queries import Query, own_words, refers_back

# What is left of a doubted candidate's chance: at most enough for a suggestion.
_LEFT = 0.4
_WORTH_A_LOOK = 0.1
_SYNONYMS = 0.6
# How like the question an entry must be that holds none of its words.
_WITHOUT_A_WORD = 0.5
_SWAPPED_WORDS = 2
# Less like the earlier message than this share of the likest, and it is about something else.
_RELATED = 0.5


def _swaps_a_word(index: Index, query: Query, row: int) -> bool:
    """As "Do you have a Windows app?" does, of "Do you have a mobile app?"."""
    entry, stem = index.rows[row], stemmer(index.spoken[row])
    asked, written = words(query.text), words(entry.question)
    changes = [one for one in Indel.opcodes(asked, written) if one.tag != "equal"]
    span = changes[-1].src_end - changes[0].src_start if changes else 0
    if not 0 < span <= min(_SWAPPED_WORDS, len(asked) / 2):
        return False
    if changes[-1].dest_end - changes[0].dest_start > _SWAPPED_WORDS + 1:
        return False  # The entry's question only says more.
    held = set(map(stem, words(" ".join([entry.question, *entry.also_asked, entry.answer]))))
    new = [word for word in query.words.weights if stem(word) not in held]
    dropped = [w for w in index.topic_words(entry.question) if stem(w) not in map(stem, asked)]
    if not (new and dropped):
        return False
    ours, theirs = (index.encoder.embed(" ".join(one)) for one in (new, dropped))
    return float(ours @ theirs) < _SYNONYMS


def _misleads(index: Index, query: Query, row: int) -> bool:
    only_vaguely = not query.words.held[row] and query.meaning[row] < _WITHOUT_A_WORD
    return bool(only_vaguely) or _swaps_a_word(index, query, row)


def _strays(index: Index, alone: Query, earlier: Query, row: int) -> bool:
    """It lacks all that a follow-up brings up, or the subject that its "that" stands for."""
    if own := own_words(alone):
        repeats = row == earlier.match.argmax()
        return bool(repeats and not index.match_words(" ".join(own)).in_page[row])
    related = earlier.meaning[row] >= _RELATED * earlier.meaning.max()
    return refers_back(alone.text) and not related


def doubted(index: Index, query: Query, chances: dict[int, float]) -> dict[int, float]:
    """The chances by row, the likeliest first."""
    if query.alone and query.earlier:
        likely = (row for row, chance in chances.items() if chance >= _WORTH_A_LOOK)
        rows = {row for row in likely if _strays(index, query.alone, query.earlier, row)}
    else:
        # The entries keep their order: doubt of the best is no point for the second.
        rows = {row for row in chances if not index.is_passage[row]}
        best = max(rows, key=chances.__getitem__, default=None)
        if best is None or chances[best] < _WORTH_A_LOOK or not _misleads(index, query, best):
            return chances
    weighed = {row: chance * (_LEFT if row in rows else 1) for row, chance in chances.items()}
    return dict(sorted(weighed.items(), key=lambda pair: -pair[1]))
