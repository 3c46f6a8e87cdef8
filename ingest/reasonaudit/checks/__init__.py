"""Great Expectations suites over the marts."""

import sys
import warnings

# Great Expectations imports PySpark wherever it is installed, though the checks never use it.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas", FutureWarning)
# PySpark ends any program whose `__main__` lacks this attribute, as under `python -c`.
vars(sys.modules["__main__"]).setdefault("__file__", None)
