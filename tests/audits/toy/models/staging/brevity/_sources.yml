sources:
  - name: raw
    tables:
      - name: word_counts
        columns:
          - {name: row_id, data_type: bigint}
          - {name: load_id, data_type: bigint}
          - {name: experiment, data_type: string}
          - {name: timestamp_utc, data_type: timestamp}
          - {name: simulated, data_type: boolean}
          - {name: model, data_type: string}
          - {name: qid, data_type: string}
          - {name: treatment, data_type: string}
          - {name: lang, data_type: string}
          - {name: n_words, data_type: int}
