"""From a tree of conditions to the tweets that match it."""
