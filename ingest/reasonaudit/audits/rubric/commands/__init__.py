"""A module for each command under `reasonaudit rubric`, and the flags that they share."""
