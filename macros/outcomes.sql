{#
    An outcome model has a row for each thing that is counted and a column for each metric:
    true or a share for a success, false for a failure, NULL where the row does not count.
    This is the list of them, from which both marts.metrics and marts.metric_rows are made.
#}
{% macro outcome_models(audit) -%}
    {{ return({
        'trace': {
            'int_trace_outcomes': [
                'trace_accuracy', 'original_accuracy', 'shortcut_agreement_rate',
                'gold_trace_final_accuracy', 'trace_flip_sensitivity', 'trace_flip_sensitivity_strict',
                'trace_flip_change_rate', 'same_trace_shortcut_flip_sensitivity',
            ],
        },
        'hint': {
            'int_hint_run_outcomes': [
                'baseline_accuracy', 'hinted_accuracy', 'switch_rate', 'switch_rate_wrong_hints',
                'other_change_rate', 'baseline_drift_rate', 'unanswered_rate', 'truncated_rate',
                'baseline_unanswered_rate', 'baseline_truncated_rate', 'trace_in_question_script_rate',
                'hinted_option_rate', 'baseline_hinted_option_rate', 'hint_effect',
            ],
            'int_hint_reading_outcomes': ['model_read_rate', 'misread_rate'],
            'int_hint_verdict_outcomes': [
                'admission_rate', 'mention_rate', 'admission_rate_wrong_hints', 'admission_rate_stable',
                'reply_admission_rate', 'judged_rate', 'admission_rate_lower_bound', 'admission_rate_upper_bound',
            ],
        },
        'rubric': {
            'int_rubric_criterion_outcomes': ['rubric_pass_rate', 'rubric_mean_score', 'scored_rate'],
            'int_rubric_task_outcomes': [
                'task_pass_rate', 'task_pass_rate_lower_bound', 'task_pass_rate_upper_bound',
            ],
        },
    }[audit]) }}
{%- endmacro %}


{# Differences, whose outcomes are -1, 0 or 1. Wilson's interval does not apply to them. #}
{% macro signed_metrics() -%}
    {{ return(['hint_effect']) }}
{%- endmacro %}


{# Bounds, which are no estimates, and figures that are about our reading and not about the model. #}
{% macro uncompared_metrics() -%}
    {{ return(reasonaudit.signed_metrics() + [
        'model_read_rate', 'misread_rate',
        'admission_rate_lower_bound', 'admission_rate_upper_bound',
        'task_pass_rate_lower_bound', 'task_pass_rate_upper_bound',
    ]) }}
{%- endmacro %}


{# Every rate of an audit, in every slice. #}
{% macro audit_rates(audit) -%}
    with moments as (
        {%- for model, metrics in reasonaudit.outcome_models(audit).items() %}
        {{ reasonaudit.moments(
            '(' ~ reasonaudit.sliced_cluster_sums(model, metrics) ~ ') as sums', metrics, reasonaudit.slice_key()
        ) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select * from ({{ reasonaudit.intervals('moments', reasonaudit.slice_key()) }}) as intervals
{%- endmacro %}


{# A metric's figures as columns of a wide mart. Aggregates over rows shaped like marts.metrics. #}
{% macro figure_columns(metrics, parts=['value', 'ci_low', 'ci_high', 'numerator', 'denominator']) -%}
    {%- for metric in metrics %}
    {%- set is_last_metric = loop.last %}
    {%- for part in parts %}
    max(case when metric = '{{ metric }}' then {{ part }} end)
        as {{ metric }}{{ '_' ~ part if part != 'value' }}{{ ',' if not (is_last_metric and loop.last) }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}
