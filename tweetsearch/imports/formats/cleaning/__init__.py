"""Stage 3: from the raw values of any format to a record that is fit to store."""
