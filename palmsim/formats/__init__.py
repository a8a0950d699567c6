"""Bytes and what they mean: PDB, DOC, Palm Latin, text, and our beam file. All pure."""
