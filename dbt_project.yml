name: reasonaudit
profile: reasonaudit
require-dbt-version: ">=1.11.0"

test-paths: [tests/dbt]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ reasonaudit.clear_build_info() }}"
on-run-end: "{{ reasonaudit.write_build_info(results) }}"

models:
  reasonaudit:
    staging:
      +schema: staging
      +materialized: view
      trace: {+tags: trace}
      hint: {+tags: hint}
      rubric: {+tags: rubric}
    intermediate:
      +schema: intermediate
      +materialized: table
      trace: {+tags: trace}
      hint: {+tags: hint}
      rubric: {+tags: rubric}
    marts:
      +schema: marts
      +materialized: table
      +access: public
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
      trace: {+tags: trace}
      hint: {+tags: hint}
      rubric: {+tags: rubric}

seeds:
  reasonaudit:
    +schema: seeds
