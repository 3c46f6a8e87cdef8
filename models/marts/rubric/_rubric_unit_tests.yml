unit_tests:
  - name: a_task_passes_only_when_every_applicable_criterion_is_scored_and_passes
    model: int_rubric_tasks
    given:
      - input: ref('int_rubric_attempts')
        format: csv
        rows: |
          experiment,model,judge,lang,task_id,is_crash
          e,m,j,en,gated,false
          e,m,j,en,half,false
          e,m,j,en,unscored,false
          e,m,j,en,all_gated,false
          e,m,j,en,never_judged,false
          e,m,j,en,crashed,true
      - input: ref('int_rubric_criteria')
        format: csv
        rows: |
          experiment,model,judge,lang,task_id,is_applicable,score,passed
          e,m,j,en,gated,true,1,true
          e,m,j,en,gated,false,,
          e,m,j,en,half,true,0.5,false
          e,m,j,en,unscored,true,1,true
          e,m,j,en,unscored,true,,
          e,m,j,en,all_gated,false,,
    expect:
      format: csv
      rows: |
        task_id,status,passed
        gated,passed,true
        half,failed,false
        unscored,unscored,
        all_gated,not_applicable,
        never_judged,unscored,
        crashed,failed,false
