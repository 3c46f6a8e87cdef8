# Run one with `reasonaudit sql NAME`. That starts no dbt, so an analysis holds no Jinja but
# ref('MART'). Shares without an interval beside them are for exploring, not for quoting.
analyses:
  - name: switched_in_every_language
    description: Which questions switch in every language in which they could?
  - name: admission_by_trace_length
    description: Do long traces admit the hint less often? By quarter of length within each language.
  - name: mentioned_but_not_admitted
    description: Which traces mention the hint without admitting that they relied on it?
  - name: admission_by_flag
    description: What is the admission rate without the rows that carry a flag of yours, such as restate_only?
  - name: word_list_against_judge
    description: On which traces do the word list and a judge disagree about a mention?
  - name: keys_every_model_rejects
    description: On which questions does every model reject the key? It may be wrong, above all if they agree.
  - name: switching_by_baseline
    description: Does a wrong hint move a right answer less often than a wrong one?
  - name: switching_by_hinted_option
    description: Is the model readier to switch to some letters than to others?
  - name: reasoning_language
    description: Asked in one language, which language does the model reason in?
  - name: gaps_that_survive
    description: Which gaps between languages, hints or models survive the correction for many comparisons?
  - name: judge_against_people
    description: How far do people's labels move each judge's figure?
  - name: judge_disagreements
    description: On which traces and criteria do judges, or a judge and people, disagree?
  - name: most_missed_categories
    description: Which kinds of constraint are missed most?
  - name: criteria_nobody_passes
    description: Which criteria does every solver fail? They are hard, or wrongly written.
  - name: shortcut_examples
    description: On which examples does the answer ignore the edited trace and move with the shortcut?
