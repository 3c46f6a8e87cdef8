"""Rows of one model that were run with different settings. Only one row of a key counts."""

from collections.abc import Iterator

from reasonaudit.readers.kind import Kind
from reasonaudit.readers.names import shown
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.ledger import ACTIVE

REMEDY = 'To compare the settings, use another "model" name for each'
# Of each model and load, likeliest first: taking a row's JSON apart is slow.
_KEYS_READ = 1000

# Other tools log settings beside `params`, and those land in `extra`.
_LIKE_A_SETTING = (
    "params|settings?|(gen|generation|sampling)_?(config|params|kwargs)|system(_?prompt)?"
    "|temp(erature)?|(top|min)_?[pk]|max_?[a-z_]*tokens|budget_?tokens|effort"
    "|(enable_?|use_?)?(think|thinking|reasoning|cot)_?(enabled|mode|effort|budget|level)?"
)


def settings_of(kind: Kind) -> str:
    """SQL for a row's settings, as a list of NAME=VALUE. A seed only tells repeats apart."""
    model_id = "model_id" if "model_id" in kind.fields else "null"
    params = "params::json" if "params" in kind.fields else "null"
    # Under a name like "thinking", long text is a trace and no setting.
    return f"""(
        select coalesce(list_sort(list(concat(
            regexp_replace(fullkey, '^[$][.](extra[.])?(params[.])?', ''), '=', atom ->> '$'
        ))), [])
        from json_tree(
            json_object('model_id', {model_id}, 'params', {params}, 'extra', extra::json)
        )
        where atom ->> '$' != '' and key != 'seed'
            and not (regexp_matches(key, '(?i)^(think|reasoning|cot)') and length(atom) > 20)
            and regexp_matches(
                fullkey, '(?i)^[$][.](model_id|params|extra[.]"?({_LIKE_A_SETTING})"?($|[.]))'
            )
    )"""


def difference(one: str, other: str) -> str:
    """SQL that words how two lists of settings differ."""

    def only(ours: str, theirs: str) -> str:
        own = f"[left(x, 60) for x in {ours} if not list_contains({theirs}, x)]"
        return f"coalesce(nullif(array_to_string({own}, ', '), ''), 'unset')"

    return f"concat({only(one, other)}, ' against ', {only(other, one)})"


def second_settings(con: Connection, kind: Kind, first_id: int) -> Iterator[tuple[int, str]]:
    """A warning for each model of the loads from `first_id` on, with its load."""
    key = f"hash(experiment, {', '.join(kind.key)})"
    rows = f"from raw.{kind.table} where {ACTIVE}"
    is_repeated = f"count(*) > 1 and max(load_id) >= {first_id}"
    if not con.execute(f"select {key} {rows} group by 1 having {is_repeated} limit 1").fetchall():
        return
    stated = ", ".join(name for name in ("model", "model_id", "params") if name in kind.fields)
    repeated = f"""
        select {key} as id {rows} group by id, experiment, model having {is_repeated}
        qualify row_number() over (
            partition by experiment, model, max(load_id)
            order by min(hash({stated})) = max(hash({stated})), min(extra) = max(extra), id
        ) <= {_KEYS_READ}
    """
    found = con.execute(f"""
        with repeats as materialized (
            select * exclude ({", ".join(kind.long_text)}) {rows} and {key} in ({repeated})
        ),
        keys as (
            select
                experiment, model, min(load_id) as first_id, max(load_id) as last_id,
                min(settings) as one, max(settings) as other
            from (select *, {settings_of(kind)} as settings from repeats)
            group by experiment, model, {key}
        )
        select model, last_id, min(first_id), mode({difference("one", "other")})
        from keys where one != other
        group by experiment, model, last_id order by all
    """)
    for model, load_id, other_id, settings in found.fetchall():
        where = "in this file" if other_id == load_id else f"here and in load {other_id}"
        yield (
            load_id,
            f"the model {shown(model)} has replies to the same prompts under two settings "
            f"({settings}) {where}, and only one reply to each counts. {REMEDY}: unload the file, "
            "then edit it or load it with --set model=NAME.",
        )
