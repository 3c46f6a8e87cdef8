-- One row per figure of every audit.
{{ for_each_audit(audit_metrics) }}
