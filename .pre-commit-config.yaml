# Every hook is a tool of .venv, so nothing is downloaded and the versions are those of `make lint`.
# `make hooks` sets them up.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types_or: [python, jupyter]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types_or: [python, jupyter, markdown]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(ingest|dashboards|benchmarks|examples|scripts)/.*\.py$
        pass_filenames: false
      - id: import-linter
        name: imports point one way
        entry: .venv/bin/lint-imports
        language: system
        files: ^ingest/.*\.py$
        pass_filenames: false
      - id: sqlfluff
        name: sqlfluff
        entry: "env REASONAUDIT_DB=:memory: .venv/bin/sqlfluff lint"
        language: system
        files: ^(models|tests/dbt|analyses)/.*\.sql$
        require_serial: true
      - id: scan
        name: no keys or local paths
        entry: .venv/bin/python scripts/scan_tree.py
        language: system
