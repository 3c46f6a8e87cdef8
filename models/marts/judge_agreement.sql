-- One row per judge, reference (people or another judge) and language.
{%- set columns = {
    'experiment': 'string', 'model': 'string', 'judge': 'string', 'reference': 'string', 'lang': 'string',
    'n_both_pass': 'bigint', 'n_judge_only': 'bigint', 'n_reference_only': 'bigint', 'n_both_fail': 'bigint',
} %}
{%- for rate in ['sensitivity', 'specificity', 'agreement'] %}
{%- do columns.update({rate: 'double', rate ~ '_ci_low': 'double', rate ~ '_ci_high': 'double'}) %}
{%- endfor %}
{%- do columns.update({'judge_rate': 'double', 'reference_rate': 'double', 'kappa': 'double'}) %}
{%- do columns.update({'kappa_ci_low': 'double', 'kappa_ci_high': 'double'}) %}

{{ across_audits('agreement', columns) }}
