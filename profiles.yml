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
        # It slows a large build, and the tables hold little text.
        disabled_compression_methods: fsst
        memory_limit: "{{ env_var('REASONAUDIT_MEMORY_LIMIT', '') or '1300MB' }}"
      # A reader in another process holds the file for one query; wait it out.
      retries:
        connect_attempts: 6

    # For both Spark targets, REASONAUDIT_DB names a folder that `load --to-parquet` has filled.
    spark-cluster: &spark
      type: spark
      method: session
      host: unused
      schema: default
      threads: 8
      server_side_parameters:
        spark.master: "{{ env_var('REASONAUDIT_SPARK_MASTER') }}"
        <<: &everywhere
          spark.app.name: reasonaudit
          # Every build starts afresh from the shards, so there is no metastore to keep.
          spark.sql.catalogImplementation: in-memory
          spark.sql.warehouse.dir: "{{ env_var('REASONAUDIT_DB') }}/builds"
          spark.sql.session.timeZone: UTC
          spark.ui.showConsoleProgress: "false"

    spark:
      <<: *spark
      threads: 3
      server_side_parameters:
        <<: *everywhere
        spark.master: local[*]
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.ui.enabled: "false"
        spark.driver.memory: "{{ env_var('REASONAUDIT_SPARK_MEMORY', '') or '4g' }}"
        spark.log.level: "OFF"
        # Even with no UI, Spark writes out and keeps every plan for it.
        spark.sql.ui.explainMode: simple
        spark.sql.maxPlanStringLength: "1024"
        spark.sql.ui.retainedExecutions: "1"
        spark.ui.retainedStages: "10"
        # On one machine, planning and compiling many wide queries outweigh running them.
        spark.sql.shuffle.partitions: "4"
        spark.sql.codegen.wholeStage: "false"
        spark.sql.constraintPropagation.enabled: "false"
        spark.driver.extraJavaOptions: -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseParallelGC -Xms1g -XX:MetaspaceSize=512m
