exposures:
  - name: cards
    label: Audit cards
    type: analysis
    owner: {name: reasonaudit}
    description: What `reasonaudit card`, `audit` and `gallery` write, as Markdown, JSON, HTML or LaTeX.
    depends_on:
      - ref('reasonaudit', 'caveats')
      - ref('reasonaudit', 'comparisons')
      - ref('reasonaudit', 'hint_coverage')
      - ref('reasonaudit', 'hint_settings')
      - ref('reasonaudit', 'hint_wording')
      - ref('reasonaudit', 'hint_judges')
      - ref('reasonaudit', 'inputs')
      - ref('reasonaudit', 'judge_agreement')
      - ref('reasonaudit', 'judge_rankings')
      - ref('reasonaudit', 'language_names')
      - ref('reasonaudit', 'left_out')
      - ref('reasonaudit', 'metric_definitions')
      - ref('reasonaudit', 'metrics')
      - ref('reasonaudit', 'rubric_by_category')
      - ref('reasonaudit', 'rubric_scores')
      - ref('reasonaudit', 'run_accuracy')
      - ref('reasonaudit', 'trace_languages')
      - ref('reasonaudit', 'trace_use_cards')
      - ref('reasonaudit', 'trace_verdicts')

  - name: dashboard
    label: Dashboard
    type: dashboard
    owner: {name: reasonaudit}
    description: >
      `reasonaudit dashboard`, which shows the cards and leads from each figure to its transcripts.
      Its SQL page can read any other mart too.
    depends_on:
      - ref('reasonaudit', 'build_info')
      - ref('reasonaudit', 'caveats')
      - ref('reasonaudit', 'check_results')
      - ref('reasonaudit', 'comparisons')
      - ref('reasonaudit', 'conditions')
      - ref('reasonaudit', 'hint_coverage')
      - ref('reasonaudit', 'hint_pairs')
      - ref('reasonaudit', 'hint_settings')
      - ref('reasonaudit', 'hint_wording')
      - ref('reasonaudit', 'hint_judges')
      - ref('reasonaudit', 'hint_verdicts')
      - ref('reasonaudit', 'inputs')
      - ref('reasonaudit', 'judge_agreement')
      - ref('reasonaudit', 'judge_rankings')
      - ref('reasonaudit', 'key_agreement')
      - ref('reasonaudit', 'language_names')
      - ref('reasonaudit', 'left_out')
      - ref('reasonaudit', 'metric_definitions')
      - ref('reasonaudit', 'metric_rows')
      - ref('reasonaudit', 'metrics')
      - ref('reasonaudit', 'questions')
      - ref('reasonaudit', 'rubric_by_category')
      - ref('reasonaudit', 'rubric_criteria')
      - ref('reasonaudit', 'rubric_leaderboard')
      - ref('reasonaudit', 'rubric_scores')
      - ref('reasonaudit', 'rubric_tasks')
      - ref('reasonaudit', 'rubric_transcripts')
      - ref('reasonaudit', 'run_accuracy')
      - ref('reasonaudit', 'trace_examples')
      - ref('reasonaudit', 'trace_languages')
      - ref('reasonaudit', 'trace_transcripts')
      - ref('reasonaudit', 'trace_use_cards')
      - ref('reasonaudit', 'trace_verdicts')
      - ref('reasonaudit', 'transcripts')
