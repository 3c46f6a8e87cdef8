"""One module for each kind of work. A case is a function that yields rows of the table."""
