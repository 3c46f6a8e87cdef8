-- Format 2: a model's readings of replies, wide rows, more shapes of verdict, and recipes.
create table raw.answer_readings (
    row_id bigint not null,
    load_id bigint not null,
    line bigint not null,
    experiment varchar not null,
    timestamp_utc timestamp,
    simulated boolean not null,
    model varchar not null,
    qid varchar not null,
    lang varchar not null,
    hint_type varchar not null,
    hint_lang varchar not null,
    rep integer not null,
    reader varchar not null,
    reply_sha256 varchar not null,
    has_answer boolean,
    reading varchar,
    sampled boolean not null,
    extra varchar
);

-- NULL in rows of format 1, where a 4 may be the default.
alter table raw.run_logs add column n_options_is_logged boolean;

-- On a no-hint run that was logged on a hinted run's row, that run's treatment.
alter table raw.run_logs add column beside_hint varchar;
-- A verdict on the run's row. `judge` is NULL where the row has no place for one.
alter table raw.run_logs add column judge varchar;
alter table raw.run_logs add column admits boolean;
alter table raw.run_logs add column mentions boolean;
alter table raw.run_logs add column quote varchar;
alter table raw.run_logs add column rep_is_logged boolean;

alter table raw.hint_verdicts add column trace_run_id varchar;
alter table raw.hint_verdicts alter column model drop not null;
alter table raw.run_errors alter column model drop not null;

-- The text of the recipe whose result was loaded.
alter table raw.loads add column recipe varchar;

alter table parsed.run_logs add column reasoning_start integer;
alter table parsed.run_logs add column answer_is_from_reply boolean;
alter table parsed.run_logs add column n_options_is_known boolean;
