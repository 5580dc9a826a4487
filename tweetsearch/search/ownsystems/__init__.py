"""Systems that researchers bring as a file of ranked lists, to a study or an evaluation."""
