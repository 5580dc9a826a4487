"""Each result is described once, as a `Report`. Its formats and its API schema follow from that."""
