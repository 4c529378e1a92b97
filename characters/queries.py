"""For the few queries that nearly every request makes: the ORM takes longer to build them than to run them."""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
_FIRST_STAND_IN = 1_999_999_001


def compiled_once(make: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """`make` takes ids and strings, and must only compare columns with them."""

    @cache
    def compiled(types: tuple[type, ...]) -> tuple[Any, Any, str, Any, list[Any]]:
        stand_ins = [kind(_FIRST_STAND_IN + position) for position, kind in enumerate(types)]
        queryset = make(*stand_ins)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql(), stand_ins

    def run(*values: int | str) -> list[M]:
        queryset, compiler, sql, parameters, stand_ins = compiled(tuple(map(type, values)))
        given = dict(zip(stand_ins, values, strict=True))
        query, compiler = copy(queryset.query), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [given.get(parameter, parameter) for parameter in parameters])
        query.get_compiler = lambda **_: compiler
        return list(QuerySet(queryset.model, query))

    return run
