"""The rules reference. It is public, and reads no database."""

from itertools import groupby

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.base.status import Status
from rules.engine.base.text import Text
from rules.engine.system import ruleset_of
from rules.systems import DEFAULT_SYSTEM, SYSTEMS


@login_not_required
@require_safe
def reference(request: HttpRequest, system_key: str = DEFAULT_SYSTEM.key) -> HttpResponse:
    if system_key not in SYSTEMS:
        raise Http404
    system = SYSTEMS[system_key]
    content = system.content
    chapters = [
        (Text(chapter), [(rule, [s for s in content.settings.values() if rule.key in s.rules]) for rule in rules])
        for chapter, rules in groupby(content.reference.values(), key=lambda rule: rule.chapter)
    ]
    context = {
        "system": system,
        "systems": SYSTEMS.values(),
        "statuses": [status for status in Status if any(s.status is status for s in content.settings.values())],
        "chapters": chapters,
        "metatypes": [
            (content.library.metatypes[key], bounds)
            for key, bounds in system.creation.metatype_table(ruleset_of(system)).items()
        ],
        "skills": [
            (skill, content.skill_categories[skill.category], [Text(name) for name in skill.specializations])
            for skill in content.library.skills.values()
        ],
    }
    return render(request, "rules/reference.html", context)
