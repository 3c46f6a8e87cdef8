"""What the rubric audit asks of a solver and of a judge."""
