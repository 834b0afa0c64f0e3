"""What the pages that write a calculation out have in common."""
