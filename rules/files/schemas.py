"""The JSON Schemas of the files, made from the models that read them."""

from typing import Any

from pydantic.json_schema import models_json_schema

from rules.engine.base.schema import Schema
from rules.engine.content.definitions import Metatype, SkillDefinition
from rules.engine.content.entries import Entry
from rules.files.campaign import reading
from rules.files.character import format
from rules.files.table import table_file
from rules.systems import SYSTEMS

_FILES: dict[str, tuple[type[Schema], str]] = {
    "character": (format.CharacterFile, format.FORMAT),
    "campaign": (reading.CampaignFile, reading.FORMAT),
    "table": (table_file.TableFile, table_file.FORMAT),
}
NAMES = tuple(_FILES)


def _link(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def schema_of(name: str) -> dict[str, Any]:
    """It gives the spelling that Safehouse writes. The readers take more, such as other letter case."""
    models: list[type[Schema]] = [*(model for model, _ in _FILES.values()), Entry, SkillDefinition, Metatype]
    parts = models_json_schema([(model, "validation") for model in models])[1]["$defs"]
    for model, format_name in _FILES.values():
        parts[model.__name__]["properties"] |= {"format": {"const": format_name}, "system": {"enum": list(SYSTEMS)}}
    # These are read in a second step, once the system is known. The reader fills in what names them.
    for part, keys in (("Entry", ("kind", "name")), ("SkillDefinition", ("key",)), ("Metatype", ("key",))):
        parts[part]["required"] = [key for key in parts[part].get("required", ()) if key not in keys]
    parts["WrittenPossession"]["properties"]["entry"] = _link("Entry")
    parts["Seat"]["properties"]["sheet"] = _link("CharacterFile")
    parts["CampaignFile"]["properties"]["table"] = _link("TableFile")
    for part, key, item in (
        ("CharacterFile", "custom_skills", "SkillDefinition"),
        ("CharacterFile", "custom_metatypes", "Metatype"),
        ("TableFile", "skills", "SkillDefinition"),
        ("TableFile", "metatypes", "Metatype"),
        ("TableFile", "entries", "Entry"),
    ):
        parts[part]["properties"][key]["items"] = _link(item)
    root = _FILES[name][0].__name__
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_link(root), "$defs": _used(parts, root)}


def _used(parts: dict[str, Any], root: str) -> dict[str, Any]:
    names = [root]
    for name in names:
        names += [other for other in parts if other not in names and f"/{other}'" in repr(parts[name])]
    return {name: parts[name] for name in names}
