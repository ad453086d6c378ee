"""Transcript files, cleaned in place.

bytes (`source`) → speaker turns (`formats`) → cuts (`cleaner`) → the same file, edited (`passage`)
"""
