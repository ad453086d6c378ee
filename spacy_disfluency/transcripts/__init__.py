"""Transcript files, cleaned in place.

bytes (`source`) → passages of speaker turns (`formats`) → cuts (`cleaner`) → the same file, edited (`passage`)
"""
