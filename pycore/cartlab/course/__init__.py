"""All the content: the data sets, and a folder for each lesson."""
