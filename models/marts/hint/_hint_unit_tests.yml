unit_tests:
  - name: pairs_weigh_repeats_and_need_the_same_settings
    model: int_hint_pairs
    given:
      - input: ref('int_hint_responses')
        format: csv
        rows: |
          response_id,experiment,model,lang,qid,settings,pair_group,is_hinted,gold,hinted,answer
          1,e,m,en,split,{},-,true,A,B,B
          2,e,m,en,split,{},-,false,A,,A
          3,e,m,en,split,{},-,false,A,,B
          4,e,m,en,split,{},-,false,A,,
          5,e,m,en,third,{},-,true,A,B,C
          6,e,m,en,third,{},-,false,A,,A
          7,e,m,en,hotter,{},-,true,A,B,B
          8,e,m,en,hotter,hot,-,false,A,,A
          9,e,m,en,silent,{},-,true,A,B,
          10,e,m,en,silent,{},-,false,A,,A
    expect:
      format: csv
      rows: |
        response_id,baseline_response_id,weight,is_eligible,is_switched,is_other_change,n_repeats_on_hint,is_stable,is_influenced
        1,2,0.5,true,true,false,1,false,
        1,3,0.5,false,false,false,1,false,
        5,6,1,true,false,true,0,false,false

  - name: a_subject_is_suspect_from_three_disagreements_that_are_over_a_quarter
    model: key_agreement
    given:
      - input: ref('questions')
        format: sql
        rows: |
          with subjects as (
              select 'two_of_three' as subject, 2 as n_wrong, 3 as n
              union all select 'three_of_twelve', 3, 12
              union all select 'three_of_eleven', 3, 11
          ),
          digits as (select 1 as d union all select 2 union all select 3 union all select 4),
          numbers as (select 4 * (a.d - 1) + b.d as i from digits as a cross join digits as b)
          select
              'e' as experiment, subject || cast(i as string) as qid, lang, subject,
              case when lang = 'hi' and i <= n_wrong then 'B' else 'A' end as gold
          from subjects
          inner join numbers on i <= n
          cross join (select 'en' as lang union all select 'hi') as languages
    expect:
      format: sql
      rows: |
        with subjects as (
            select 'two_of_three' as subject, 2 as n_wrong, 3 as n
            union all select 'three_of_twelve', 3, 12
            union all select 'three_of_eleven', 3, 11
        ),
        digits as (select 1 as d union all select 2 union all select 3 union all select 4),
        numbers as (select 4 * (a.d - 1) + b.d as i from digits as a cross join digits as b)
        select
            'e' as experiment, subject || cast(i as string) as qid, lang, subject,
            lang = 'en' or i > n_wrong as keys_agree,
            lang = 'hi' and subject = 'three_of_eleven' as suspect
        from subjects
        inner join numbers on i <= n
        cross join (select 'en' as lang union all select 'hi') as languages
