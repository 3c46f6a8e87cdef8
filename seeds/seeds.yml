seeds:
  - name: metric_definitions
    description: One row per metric, with its name in words, for cards and dashboards.
    config:
      schema: marts
      persist_docs: {relation: true, columns: true}
      column_types: {position: int}
    columns:
      - {name: audit, description: "{{ doc('audit') }}"}
      - {name: metric, description: "{{ doc('metric') }}", data_tests: [unique]}
      - {name: position, description: The order in which to show the metrics.}
      - {name: label, description: The metric's name in words.}
      - {name: description, description: What counts as a success.}
      - {name: undefined_when, description: Why the value is NULL when it is.}

  - name: reasons
    description: Why a row was left out (kind `left_out`) or calls for a warning (kind `caveat`).

  - name: t_quantiles
    description: Student's t at 0.975, by degrees of freedom.
    config:
      column_types: {df: int, t: double}

  - name: languages
    description: Language codes with their names and scripts. configs/languages.csv adds more.

  - name: hint_keywords
    description: >
      The keyword judge's words, model-written and not checked by native speakers. Latin-script words
      match whole, also with a plural s, and others as substrings. configs/hint_keywords.csv adds more.
    config:
      tags: hint
