"""Checks of trace records."""

from reasonaudit.checks.suite import CHECK_FIELDS, Check, Suite

TRACE_MODELS = Suite(
    "trace_models",
    """
    select experiment, model as item, count(value) > 0 as has_trace_figures
    from marts.metrics
    where audit = 'trace'
    group by all
    """,
    (Check("has_trace_figures", True, "Each model's trace records give a figure", CHECK_FIELDS),),
)

SUITES = (TRACE_MODELS,)
