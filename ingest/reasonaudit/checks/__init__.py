"""Great Expectations suites over the marts."""

import warnings

# Great Expectations imports PySpark wherever it is installed, though the checks never use it.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas", FutureWarning)
