"""One module per exercise, named after the function to write. Helpers begin with `_`."""
