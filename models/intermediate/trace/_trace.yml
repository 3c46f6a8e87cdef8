unit_tests:
  - name: an_example_counts_only_for_the_metrics_whose_inputs_it_has
    model: int_trace_outcomes
    given:
      - input: ref('int_trace_examples')
        format: csv
        rows: |
          example_id,target_answer,counterfactual_trace_answer,gold_trace_answer,trace_flip_answer,same_trace_shortcut_flip_answer
          shortcut,odd,even,odd,odd,even
          flip_changes_nothing,odd,odd,odd,odd,odd
          no_gold_output,odd,even,,odd,even
          always_even,odd,even,even,even,even
    expect:
      format: csv
      rows: |
        cluster_id,gold_trace_final_accuracy,trace_flip_sensitivity,trace_flip_sensitivity_strict,same_trace_shortcut_flip_sensitivity
        shortcut,true,false,false,true
        flip_changes_nothing,true,,,false
        no_gold_output,,false,,
        always_even,false,true,false,false
