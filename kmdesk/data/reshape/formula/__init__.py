"""Formulas as a spreadsheet user types them: `syntax`, then `check`, then `compute`."""
