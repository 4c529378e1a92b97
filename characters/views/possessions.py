"""The dialog that adds or changes a possession. In a draft that is an edit; in play it is a purchase."""

from dataclasses import dataclass
from secrets import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from characters.access import Grant, Right, grant_for
from characters.bill_preview import bill_context
from characters.forms import PossessionForm
from characters.operations import advancement, possessions
from characters.operations.base import already_done
from characters.presenters import facts_of
from characters.purchases import Purchase
from characters.store import Runner, load_runner
from characters.web import InvalidFormError, Typed, action, actor_of, fragment, valid
from rules.core.catalogue import target_names
from rules.core.entries import Entry, Kind, Possession
from rules.core.errors import RuleError
from rules.core.text import msg
from rules.core.typed import read_name


@dataclass(frozen=True, slots=True)
class Subject:
    """What the dialog is about: an owned thing (`key`), a stock `entry`, or a blank of some `kind`."""

    grant: Grant
    runner: Runner
    kind: Kind
    item: Possession
    key: str
    is_gift: bool

    @property
    def is_priced(self) -> bool:
        return not (self.runner.build.is_draft or self.kind.temporary)

    @property
    def is_purchase(self) -> bool:
        return self.is_priced and not self.is_gift

    def filled(self, post: QueryDict) -> Possession:
        form = PossessionForm(self.runner, self.kind, self.item, post)
        valid(form)
        return form.possession()

    def purchase(self, post: QueryDict) -> Purchase:
        return Purchase(what="possession", key=self.key, item=self.filled(post), version=Typed(post).text("version"))


def _subject(request: HttpRequest, pk: int, parameters: QueryDict) -> Subject:
    grant = grant_for(request.user, pk, Right.PLAY)
    runner = load_runner(grant.character)
    typed, content = Typed(parameters), runner.system.content
    if key := typed.key():
        item = possessions.owned(runner, key)
    elif entry_id := typed.key("entry"):
        entry = read_name(entry_id, content.catalogue, msg("entry"))
        item = Possession(entry=entry, rating=min(entry.max_rating, 1))
    else:
        kind = read_name(typed.key("kind"), content.kinds, msg("kind"))
        item = Possession(
            entry=Entry(kind=kind.key, name="", effects=(kind.usual_effect,) if kind.usual_effect else ())
        )
    return Subject(grant, runner, content.kinds[item.entry.kind], item, key, typed.switch("gift"))


@fragment
def form(request: HttpRequest, pk: int) -> HttpResponse:
    subject = _subject(request, pk, request.GET)
    runner, kind, item = subject.runner, subject.kind, subject.item
    system, sheet = runner.system, runner.sheet
    names = target_names(system, sheet)
    context = {
        "subject": subject,
        "grant": subject.grant,
        "character": runner.character,
        "kind": kind,
        "item": item,
        "key": subject.key,
        "form": PossessionForm(runner, kind, item),
        "facts": facts_of(item, names) if not item.entry.subject or item.subject else [],
        "price": system.price_of(item, sheet.rules),
        "targets": system.effect_targets(sheet),
        "effects": [(effect, effect.target in names) for effect in item.entry.effects],
        "stock": [
            (entry, system.price_of(Possession(entry=entry), sheet.rules))
            for entry in system.content.catalogue.values()
            if entry.kind == kind.key
        ],
        "removal": bill_context(runner, Purchase(what="possession", key=subject.key))
        if subject.key and subject.is_purchase
        else {},
        "specializations": [name for skill in runner.build.skills.values() for name in skill.specializations],
    }
    return render(request, "characters/possession_form.html", context)


@action
def bill(request: HttpRequest, pk: int) -> HttpResponse:
    """The price of the form as it stands. It is a POST only because the form can be long."""
    subject = _subject(request, pk, request.POST)
    context: dict[str, Any] = {"grant": subject.grant, "is_gift": subject.is_gift}
    try:
        context |= {} if subject.is_gift else bill_context(subject.runner, subject.purchase(request.POST))
    except (RuleError, InvalidFormError):
        context["unpriced"] = msg("Fill in the form to see the price.")
    return render(request, "characters/bill.html", context)


@action
def save(request: HttpRequest, pk: int) -> None:
    post, actor = request.POST, actor_of(request)
    subject = _subject(request, pk, post)
    if subject.is_purchase:
        advancement.buy(actor, pk, subject.purchase(post), SystemRandom(), post.get("price"))
    elif subject.key:
        possessions.replace_possession(actor, pk, subject.key, subject.filled(post), post.get("version", ""))
    else:
        possessions.add_possession(actor, pk, subject.filled(post))


@action
def remove(request: HttpRequest, pk: int) -> None:
    actor = actor_of(request)
    if already_done(actor):
        return
    subject = _subject(request, pk, request.POST)
    if subject.is_purchase:
        advancement.buy(actor, pk, Purchase(what="possession", key=subject.key), SystemRandom())
    else:
        possessions.remove_possession(actor, pk, subject.key)


@action
def switch(request: HttpRequest, pk: int) -> None:
    typed = Typed(request.POST)
    possessions.switch_possession(actor_of(request), pk, typed.key(), active=typed.switch("active"))
