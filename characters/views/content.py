"""The page where a GM or a solo player makes the table's own entries, skills and metatypes."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters.access import seat_at
from characters.catalogue import entry_at, own_entries
from characters.facts import Facts
from characters.forms.definitions import MetatypeForm, SkillForm
from characters.forms.effects import effect_rows
from characters.forms.entry import EntryForm, blank_entry
from characters.models import Table
from characters.operations import content as operations
from characters.picker import picker_context
from characters.web import Typed, action, actor_of, fragment, go_to, page, uploaded, valid
from rules.core.definitions import Metatype, SkillDefinition
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.possessions import Possession
from rules.core.text import msg
from rules.core.typed import alphabetical, read_name
from rules.files.table import write_table_file

FILE = "file"


@page
def content(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_at(request.user, pk)
    table = seat.table
    system, rules = table.system, table.rules
    facts, bounds = Facts(system, rules), system.metatype_table(rules)
    context = {
        "seat": seat,
        "table": table,
        "tab": "content",
        "character": table.characters.first() if table.is_solo else None,
        "kinds": system.content.kinds.values(),
        "entries": [
            (entry, system.content.kinds[entry.kind], facts.of(Possession(entry=entry, rating=entry.lowest_rating)))
            for entry in sorted(own_entries(table).values(), key=lambda entry: (entry.kind, entry.name.casefold()))
        ],
        "own_skills": [(skill, system.content.skill_categories[skill.category]) for skill in table.customs.skills],
        "skills": sorted(rules.skills.values(), key=lambda skill: alphabetical(skill.label)),
        "metatypes": [(metatype, bounds[key]) for key, metatype in rules.metatypes.items()],
    }
    return render(request, "characters/content/page.html", context)


@fragment
def picker(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    context = picker_context(table, request.GET, None, None)
    context |= {"form_url": reverse("characters:entry_form", args=[pk]), "kept": {"copy": "on"}}
    return render(request, "characters/picker.html", context)


def _entry(table: Table, parameters: QueryDict) -> tuple[Entry, Entry | None]:
    """The entry to start from, and the one that it is a copy of."""
    typed = Typed(parameters)
    if not typed.key("entry"):
        return blank_entry(read_name(typed.key("kind"), table.system.content.kinds, msg("kind"))), None
    entry = entry_at(table, typed.key("entry"))
    if entry.is_stock or typed.switch("copy"):
        replaces = entry.id if entry.is_stock and typed.switch("replace") else ""
        return entry.model_copy(update={"id": "", "aliases": (), "replaces": replaces}), entry
    return entry, None


@fragment
def entry_form(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    entry, original = _entry(table, request.GET)
    context = {
        "table": table,
        "entry": entry,
        "original": original,
        "kind": table.system.content.kinds[entry.kind],
        "described": EntryForm(table.system, table.rules, None, entry),
        **effect_rows(table.system, table.rules, None, entry.effects, has_subject=True),
    }
    return render(request, "characters/content/entry_form.html", context)


@action
def save_entry(request: HttpRequest, pk: int) -> None:
    table = seat_at(request.user, pk, gm=True).table
    form = EntryForm(table.system, table.rules, None, _entry(table, request.POST)[0], request.POST)
    valid(form)
    operations.save_entry(actor_of(request), pk, form.entry(), request.POST.get("version", ""))


@action
def remove_entry(request: HttpRequest, pk: int) -> None:
    operations.remove_entry(actor_of(request), pk, Typed(request.POST).key("entry"))


def _skill(table: Table, parameters: QueryDict) -> SkillDefinition:
    if key := Typed(parameters).key():
        return read_name(key, table.rules.skills, msg("skill"))
    return SkillDefinition(key="", name="", category="", attribute="")


def _definition_form(request: HttpRequest, table: Table, section: str, definition: Any, **context: Any) -> HttpResponse:
    is_changed_stock = definition.custom and definition.key in getattr(table.system.content, section)
    context |= {"table": table, "section": section, "definition": definition, "is_changed_stock": is_changed_stock}
    return render(request, "characters/content/definition_form.html", context)


@fragment
def skill_form(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    skill, url = _skill(table, request.GET), reverse("characters:save_skill", args=[pk])
    return _definition_form(
        request, table, "skills", skill, form=SkillForm(table.system, skill), save_url=url, heading=msg("New skill")
    )


@action
def save_skill(request: HttpRequest, pk: int) -> None:
    table = seat_at(request.user, pk, gm=True).table
    form = SkillForm(table.system, _skill(table, request.POST), request.POST)
    valid(form)
    operations.save_skill(actor_of(request), pk, form.skill(), request.POST.get("version", ""))


def _metatype(table: Table, parameters: QueryDict) -> Metatype:
    if key := Typed(parameters).key():
        return read_name(key, table.rules.metatypes, msg("metatype"))
    usual = next(iter(table.system.content.metatypes.values()))
    return usual.model_copy(update={"key": "", "name": "", "note": "", "effects": ()})


@fragment
def metatype_form(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk, gm=True).table
    metatype = _metatype(table, request.GET)
    return _definition_form(
        request,
        table,
        "metatypes",
        metatype,
        form=MetatypeForm(table.system, table.rules, metatype),
        save_url=reverse("characters:save_metatype", args=[pk]),
        heading=msg("New metatype"),
        **effect_rows(table.system, table.rules, None, metatype.effects),
    )


@action
def save_metatype(request: HttpRequest, pk: int) -> None:
    table = seat_at(request.user, pk, gm=True).table
    form = MetatypeForm(table.system, table.rules, _metatype(table, request.POST), request.POST)
    valid(form)
    operations.save_metatype(actor_of(request), pk, form.metatype(), request.POST.get("version", ""))


@action
def restore_definition(request: HttpRequest, pk: int) -> None:
    typed = Typed(request.POST)
    operations.restore_definition(actor_of(request), pk, typed.text("section"), typed.key())


@fragment
def export(request: HttpRequest, pk: int) -> HttpResponse:
    table = seat_at(request.user, pk).table
    text = write_table_file(table.system, table.house_rules, table.customs, own_entries(table).values())
    disposition = content_disposition_header(True, f"{slugify(table.name) or table.system_key}-rules.json")
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition or ""})


@action
def import_file(request: HttpRequest, pk: int) -> HttpResponse:
    seat_at(request.user, pk, gm=True)
    try:
        event = operations.import_content(actor_of(request), pk, uploaded(request, FILE, msg("Choose a file.")))
    except RuleError as error:
        raise RuleError(error.message, FILE) from None
    messages.success(request, str(event.summary))
    return go_to(request, reverse("characters:content", args=[pk]))
