"""The formula language: text → checked tree → value and printed form.

The syntax is that of Python's expressions, but nothing here runs Python: `syntax` parses, `checker`
builds our own `nodes` from what it allows, and those evaluate against a `Context`.
"""
