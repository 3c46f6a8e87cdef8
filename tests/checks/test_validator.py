import subprocess
import sys


def test_a_program_without_a_file_survives_importing_the_checks():
    program = "import reasonaudit.checks.validator; print('still here')"

    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert done.stdout == "still here\n", done.stderr
