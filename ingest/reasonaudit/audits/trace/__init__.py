"""What the trace-use audit asks of a model."""
