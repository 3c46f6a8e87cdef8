-- Format 2: a model's readings of replies, and more of how each run was read.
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

alter table parsed.run_logs add column reasoning_start integer;
alter table parsed.run_logs add column answer_is_from_reply boolean;
alter table parsed.run_logs add column n_options_is_known boolean;
