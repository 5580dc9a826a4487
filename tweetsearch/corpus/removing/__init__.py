"""Take tweets out, and keep them out of later imports."""
