create table if not exists raw.word_counts (
    row_id bigint not null,
    load_id bigint not null,
    line bigint not null,
    experiment varchar not null,
    timestamp_utc timestamp,
    simulated boolean not null,
    model varchar not null,
    qid varchar not null,
    treatment varchar,
    lang varchar not null,
    n_words integer not null,
    extra varchar
);
