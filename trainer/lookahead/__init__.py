"""The experiments of "Look Ahead Text Understanding and LLM Stitching" (Jiang and Li, 2024)."""
