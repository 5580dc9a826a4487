"""Learn people's codes from a few examples, and estimate each code's share."""
