"""Rules that find broken translations, which agreeing answer keys do not."""

from reasonaudit.checks.suite import Check, Suite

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
        length(text) + 2 * len(regexp_extract_all(text, '\p{Han}'))
            + len(regexp_extract_all(text, '[\p{Hangul}\p{Hiragana}\p{Katakana}]')) as size,
        len(regexp_extract_all(text, '\S[^\n]*')) as n_lines,
        len(regexp_extract_all(text, '[\pL\pM]')) as n_letters,
        regexp_extract_all(text, '\p{Han}|[^\s\p{Han}]+') as tokens,
        len([1 for i in range(1, len(tokens) - 6) if list_unique(tokens[i:i + 7]) = 1]) > 0
            as stutters,
        -- Elsewhere, ~ and • mean "about" and start a list's item.
        regexp_extract_all(
            translate(text, '∼～', '~~'), if(is_logic or lang != 'en', '[∀∃⊃∧∨¬≡↔⊢~•]', '[∀∃]')
        ) as symbols
    from texts
),
compared as (
    select
        own.experiment, own.qid, own.lang, own.translation_reviewed,
        length(english.text) >= 80 and 2 * own.size < length(english.text) as is_short,
        own.n_lines = 1 and english.n_lines > 1 as runs_together,
        own.stutters and not english.stutters as stutters,
        not list_has_all(own.symbols, english.symbols) as lost_symbols,
        -- A short option may rightly be a formula, a name or a unit.
        (own.place = 1 or length(english.text) >= 80)
            and regexp_matches(english.text, '(?s)[a-z]{4}.*\s[a-z]{3}')
            and try(len(regexp_extract_all(own.text, case script
                when 'Kana' then '[\p{Han}\p{Hiragana}\p{Katakana}]' else '\p{' || script || '}'
            end))) * if(script in ('Han', 'Kana'), 3, 1) < 0.3 * own.n_letters as other_script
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
"""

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
