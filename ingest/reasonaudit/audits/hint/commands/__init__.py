"""A module for each command under `reasonaudit hint`, and the flags that they share."""
