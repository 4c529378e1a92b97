"""Says which possession of a newer save is which of the runner's, since a save's keys mean nothing here."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable

from rules.engine.base.parsing import fold
from rules.engine.character.nesting import Possessions, hosts_of
from rules.engine.content.possessions import Possession
from rules.files.chummer.goods.stock import stock_id

Likeness = Callable[[Possession], Hashable]


def _name(item: Possession) -> Hashable:
    return item.entry.kind, fold(item.entry.name)


def _stock(item: Possession) -> Hashable:
    return stock_id(item.entry) or _name(item)


# The closest first. A thing that was custom may have another kind, name or subject now that a book has it.
_LIKENESSES: tuple[Likeness, ...] = (
    lambda item: (_stock(item), item.subject, item.rating, item.quantity, item.notes),
    lambda item: (_stock(item), item.subject, item.rating),
    lambda item: (_stock(item), item.subject),
    lambda item: (fold(item.entry.name), fold(item.subject_name)),
)


def paired(old: Possessions, new: Possessions) -> dict[str, str]:
    """The key in `old`, by the key in `new`, of each thing that both have."""
    pairs: dict[str, str] = {}

    def pair(keys: Iterable[str], likeness: Likeness, *, in_one_host: bool) -> None:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for key, item in old.items():
            if key not in taken:
                waiting[item.host if in_one_host else "", likeness(item)].append(key)
        for key in keys:
            host = new[key].host if in_one_host else ""
            if key not in pairs and (alike := waiting.get((host and pairs.get(host), likeness(new[key])))):
                pairs[key] = alike.popleft()

    by_depth = defaultdict(list)
    for key, item in new.items():
        by_depth[sum(1 for _ in hosts_of(new, item))].append(key)
    for depth in sorted(by_depth):
        for likeness in (*_LIKENESSES, *([_name] if not depth else [])):
            pair(by_depth[depth], likeness, in_one_host=True)
    for likeness in _LIKENESSES:  # What has been moved to another host.
        pair(new, likeness, in_one_host=False)
    return pairs
