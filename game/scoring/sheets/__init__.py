"""Reads a real judges' sheet, from a grid of text through its headings and its rows to cards."""
