"""Keys, limits and batches are tested as a user meets them, with `hint run` as the command."""

from support.hint_fixtures import hint_run, server, study  # noqa: F401
