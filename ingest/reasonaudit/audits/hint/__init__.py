"""What the hint study asks of a model and of a judge."""
