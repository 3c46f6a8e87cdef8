"""Rules that find broken translations, which agreeing answer keys do not."""

from reasonaudit.checks.suite import Check, Suite
from reasonaudit.text.scripts import SCRIPTS

_LETTERS = {name: rf"\p{{{name}}}" for name in SCRIPTS if name not in ("None", "Other")}
_LETTERS["Kana"] = r"\p{Han}\p{Hiragana}\p{Katakana}"
# A branch for each script, since DuckDB compiles a pattern that is no constant for every row.
_OWN_LETTERS = " ".join(
    f"when '{name}' then regexp_replace(own.text, '[^{letters}]+', '', 'g')"
    for name, letters in _LETTERS.items()
)

# One row per translated question. `reasons` is NULL where no rule objects.
SCREEN = r"""
with texts as (
    select
        experiment, qid, lang, translation_reviewed,
        unnest(parts) as text, generate_subscripts(parts, 1) as place,
        regexp_matches(array_to_string(parts, ' '), '[∀∃⊃∧∨¬≡↔⊢]') as is_logic
    from (
        select *, list_prepend(question, choices) as parts from marts.questions
        qualify row_number() over (partition by experiment, qid, lang order by source) = 1
    )
),
measured as (
    select
        *,
        -- A character of these scripts says as much as several Latin letters.
        length(text) + 2 * length(regexp_replace(text, '\P{Han}+', '', 'g'))
            + length(regexp_replace(text, '[^\p{Hangul}\p{Hiragana}\p{Katakana}]+', '', 'g'))
            as size,
        regexp_matches(text, '\S[^\n]*\n\s*\S') as has_lines,
        length(regexp_replace(text, '[^\pL\pM]+', '', 'g')) as n_letters,
        regexp_extract_all(text, '\p{Han}|[^\s\p{Han}]+') as tokens,
        [(pair[1] = pair[2])::int for pair in list_zip(tokens, tokens[2:])] as repeats,
        contains(repeats::text, '1, 1, 1, 1, 1, 1, 1') as stutters,
        regexp_extract_all(translate(text, '∼～', '~~'), '[∀∃⊃∧∨¬≡↔⊢~•]') as symbols
    from texts
),
compared as (
    select
        own.experiment, own.qid, own.lang, own.translation_reviewed,
        length(english.text) >= 80 and 2 * own.size < length(english.text) as is_short,
        english.has_lines and not own.has_lines and regexp_matches(own.text, '\S') as runs_together,
        own.stutters and not english.stutters as stutters,
        -- Elsewhere, ~ and • mean "about" and start a list's item.
        english.is_logic and not list_has_all(own.symbols, english.symbols) as lost_symbols,
        -- A short option may rightly be a formula, a name or a unit.
        (own.place = 1 or length(english.text) >= 80)
            and regexp_matches(english.text, '(?s)[a-z]{4}.*\s[a-z]{3}')
            and length(case script $own_letters end)
                * if(script in ('Han', 'Kana'), 3, 1) < 0.3 * own.n_letters as other_script
    from measured as own
    inner join measured as english using (experiment, qid, place)
    left join marts.language_names as languages on own.lang = languages.lang
    where english.lang = 'en' and own.lang != 'en'
)
select
    experiment, qid, lang, coalesce(bool_or(translation_reviewed), false) as is_reviewed,
    nullif(concat_ws(
        '; ',
        if(bool_or(is_short), 'under half the length of the English', null),
        if(bool_or(runs_together), 'lines run together', null),
        if(bool_or(stutters), 'a word repeated eight times', null),
        if(bool_or(lost_symbols), 'logic symbols lost', null),
        if(bool_or(other_script), 'under 30% of letters in the language''s script', null)
    ), '') as reasons
from compared
group by all
""".replace("$own_letters", _OWN_LETTERS)

SUITE = Suite(
    "translations",
    f"""
    select
        experiment,
        qid || ' (' || lang || ')' || coalesce(': ' || reasons, '') as item,
        reasons is null or is_reviewed as translation_is_whole
    from ({SCREEN})
    """,
    (
        Check(
            "translation_is_whole",
            True,
            "No translation looks broken",
            "Correct or exclude these, or have a speaker pass them: `ok` on the review sheet of "
            '`hint questions`, or "translation_reviewed" in your own file.',
        ),
    ),
)
