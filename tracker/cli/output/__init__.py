"""Pages, errors and progress, as a terminal or a file gets them."""
