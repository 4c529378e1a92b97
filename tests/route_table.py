"""Who may use each route, with a request that succeeds for them."""

from dataclasses import dataclass

from characters.versions import version_of
from tests.cast import fresh

PUBLIC = {
    "healthz",
    "rules:index",
    "rules:reference",
    "campaigns:join",
    "accounts:signup",
    "accounts:login",
    "accounts:reset",
    "accounts:reset_confirm",
}
OWN_ACCOUNT = {"home", "accounts:account", "accounts:password", "accounts:logout"}

GM = ("gm",)
OWNER = ("owner",)
PLAYS = ("owner", "gm")
MEMBERS = ("owner", "gm", "fellow")
USERS = ("owner", "gm", "fellow", "outsider")


@dataclass
class Route:
    method: str
    name: str
    args: tuple
    allowed: tuple
    data: dict
    refused_by_the_rules: tuple = ()
    """Roles that have the right, but whose request cannot succeed here."""

    def status_for(self, role):
        if role in self.refused_by_the_rules:
            return 422
        return 200 if role in self.allowed else {"anonymous": 401, "outsider": 404}.get(role, 403)


def _route(method):
    def make(route, allowed, /, *args, but=(), **data):
        return Route(method, route if ":" in route else f"characters:{route}", args, allowed, data, but)

    return make


def routes_of(cast):
    get, post = _route("GET"), _route("POST")
    runner, draft, table = cast.runner, cast.draft, cast.table
    held = {item.entry.name: key for who in (runner, draft) for key, item in fresh(who).build.possessions.items()}
    revision = fresh(draft).character.revision
    roll = {"test": "skill:handguns", "modifier": 1, "threshold": 2, "set-aside": 0, "attribute": "AGI"}
    roll |= {"specialization": "none", "spend": "none", "when-smartgun": "on"}
    implant = {"kind": "implant", "name": "Arm", "nuyen": 5, "essence": 1, "availability": 1, "rating": 1, "notes": ""}
    implant |= {"effect_target": "armour", "effect_value": 1, "effect_condition": "", "effect_group": ""}
    rules = {"uncanny-valley": "on", "creation-karma": 700, "version": version_of({})}
    return [
        get("list", USERS),
        get("new", USERS, table=""),
        post("create", USERS, name="Neo", archetype="mage", system="sra", table=""),
        *(get(tab, MEMBERS, runner) for tab in ("sheet", "skills", "gear", "contacts", "portrait")),
        get("story", PLAYS, runner),
        get("history", PLAYS, runner, before=""),
        get("figure", MEMBERS, runner, "initiative_now"),
        get("figure", PLAYS, runner, "karma"),
        get("figure", PLAYS, draft, "nuyen"),
        post("damage", PLAYS, runner, key="stun", boxes=1),
        post("damage", PLAYS, runner, key="stun", filled=4),
        post("points", PLAYS, runner, key="CHC", step=-1),
        get("roll_options", MEMBERS, runner, pin="", **roll),
        post("roll", PLAYS, runner, dice="", **roll),
        post("pin", PLAYS, runner, **roll),
        post("unpin", PLAYS, runner, pin="pin1"),
        get("builder", PLAYS, draft),
        *(get("step", PLAYS, draft, step) for step in ("metatype", "attributes", "qualities", "skills", "resources")),
        get("step", GM, runner, "attributes"),
        get("step", PLAYS, runner, "review"),
        post("set_metatype", PLAYS, draft, key="elf"),
        post("set_attribute", PLAYS, draft, key="AGI", step=1),
        post("set_attribute", GM, runner, key="AGI", value=3),
        post("set_choice", PLAYS, draft, key="cash_karma", cash_karma=1),
        post("set_skill", PLAYS, draft, key="archery", value=2),
        post("set_line", PLAYS, runner, key="name", text="Vee", version=version_of("Vesper")),
        post("set_story", PLAYS, runner, text="Once", version=version_of(runner.story)),
        post("add_skill", PLAYS, draft, key="language", detail="Or'zet", attribute="INT", native="on"),
        post("remove_skill", PLAYS, draft, key="language:english"),
        post("add_specialization", PLAYS, draft, key="dodge", name="ranged"),
        post("remove_specialization", PLAYS, draft, key="acting", name="con"),
        get("possession_form", PLAYS, draft, kind="weapon", entry="", key=""),
        post("save_possession", PLAYS, draft, **implant),
        post("save_possession", GM, runner, entry="quality.aptitude", subject="dodge"),
        post("remove_possession", PLAYS, draft, key=held["Hermes Ikon"]),
        post("switch_possession", PLAYS, runner, key=held["Smartlink"], active="off"),
        post("upload_portrait", PLAYS, runner, but=PLAYS),
        post("remove_portrait", PLAYS, runner),
        post("waive", GM, draft, key="none", size=1, but=GM),
        post("withdraw_waiver", GM, draft, key="none"),
        post("enter_play", GM, draft, but=GM),
        *(post(name, PLAYS, runner) for name in ("copy", "archive", "restore", "withdraw")),
        post("move", OWNER, runner, table=table.pk),
        get("house_rules", MEMBERS, table),
        post("preview_house_rules", GM, table, **rules),
        post("save_house_rules", GM, table, **rules),
        get("campaigns:list", USERS),
        post("campaigns:create", USERS, name="Berlin", system="sra"),
        get("campaigns:table", MEMBERS, table),
        get("campaigns:log", MEMBERS, table, before="", everything="on"),
        get("campaigns:approvals", GM, table),
        get("campaigns:members", MEMBERS, table),
        get("campaigns:qr_code", GM, table, cast.invitation),
        post("campaigns:rename", GM, table, name="Sun City", version=version_of(table.name)),
        post("campaigns:leave", MEMBERS, table, but=GM),
        post("campaigns:set_role", GM, table, user=cast.owner.user.pk, gm="on"),
        post("campaigns:remove_member", GM, table, user=cast.owner.user.pk),
        post("campaigns:invite", GM, table),
        post("campaigns:revoke", GM, table, invitation=cast.invitation.pk),
        post("campaigns:accept", USERS, cast.invitation.token),
        post("campaigns:submit", PLAYS, draft),
        post("campaigns:approve", GM, draft, revision=revision),
        post("campaigns:send_back", GM, draft, comment="Too charming"),
    ]
