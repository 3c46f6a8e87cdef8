"""Copies of the project as a user gets it, with the changes that are not committed yet."""

import shutil
import subprocess

from support.files import ROOT


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def copy_of_the_tree(folder):
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def commit(message):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    return ("git", *identity, "commit", "--no-gpg-sign", "--message", message)


def commit_all(folder):
    """Make the folder a git repository with one commit, on `main`."""
    call("git", "init", "--initial-branch=main", cwd=folder)
    call("git", "add", "--all", cwd=folder)
    call(*commit("A copy"), cwd=folder)
    return folder
