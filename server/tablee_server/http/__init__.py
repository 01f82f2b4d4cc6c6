"""Plain HTTP: which path leads where, and the pages that are served."""
