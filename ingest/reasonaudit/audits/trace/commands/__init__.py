"""A module for each command under `reasonaudit trace`, and the flags that they share."""
