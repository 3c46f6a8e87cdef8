models:
  - name: int_hint_responses
    description: One row per response, which is the run that counts for its key.
    data_tests:
      - reasonaudit.unique_key:
          name: int_hint_responses_key
          arguments: {columns: [response_key, pair_group]}

unit_tests:
  - name: the_earliest_reply_to_the_latest_request_counts
    model: int_hint_retries
    given:
      - input: ref('int_hint_runs')
        format: csv
        rows: |
          row_id,response_key,load_id,timestamp_utc,prompt_sha256,params,reply_sha256,answer
          1,retried,1,2026-01-01 00:00:00,old,{},w,A
          2,retried,2,2026-01-03 00:00:00,new,{},x,A
          3,retried,3,2026-01-02 00:00:00,new,{},y,A
          4,read_again,1,,p,{},z,A
          5,read_again,2,,p,{},z,B
          6,once,1,,p,{},z,A
    expect:
      format: csv
      rows: |
        row_id,has_other_replies,left_out
        1,true,earlier_request
        2,true,later_reply
        3,true,
        4,false,loaded_again
        5,false,

  - name: an_unfinished_run_or_a_letter_past_the_options_is_unanswered
    model: int_hint_responses
    given:
      - input: ref('int_hint_runs')
        format: csv
        rows: |
          row_id,experiment,model,n_options,answer,finish_reason
          1,e,m,4,D,stop
          2,e,m,4,E,stop
          3,e,m,5,E,
          4,e,m,4,A,length
          5,e,m,4,A,content_filter
          6,e,m,4,A,server_error
          7,e,m,4,A,end_turn
      - input: ref('int_hint_retries')
        rows: []
      - input: ref('int_hint_wide_baselines')
        rows: []
      - input: ref('stg_answer_readings')
        rows: []
    expect:
      format: csv
      rows: |
        response_id,answer,is_truncated,stopped_by
        1,D,false,
        2,,false,
        3,E,false,
        4,,true,token_cap
        5,,false,filter
        6,,false,error
        7,A,false,

  - name: people_vote_and_a_tie_is_no_label
    model: int_hint_labels
    given:
      - input: ref('int_hint_matched_verdicts')
        format: csv
        rows: |
          response_id,judge,channel,admits,left_out
          1,human,reasoning,true,
          1,human,reasoning,true,
          1,human,reasoning,false,
          2,human,reasoning,true,
          2,human,reasoning,false,
          2,human,reasoning,true,superseded
          2,human,reply,true,
    expect:
      format: csv
      rows: |
        response_id,admits,reply_admits
        1,true,
        2,,true
