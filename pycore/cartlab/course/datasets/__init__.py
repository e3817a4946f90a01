"""Each data set of the course, with its classes, colours, axes and wording."""
