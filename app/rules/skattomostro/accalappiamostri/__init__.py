"""The game AccalappiaMostri."""
