"""The Compare panel: two results measured alike, beside what is known of the two algorithms."""
