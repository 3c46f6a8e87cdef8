reasonaudit:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('REASONAUDIT_DB', 'warehouse.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
      settings:
        preserve_insertion_order: false
        memory_limit: "{{ env_var('REASONAUDIT_MEMORY_LIMIT', '') or '1300MB' }}"
      # A reader in another process holds the file for one query; wait it out.
      retries:
        connect_attempts: 6
