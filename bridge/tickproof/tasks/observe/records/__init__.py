"""Making sense of a logger's records, whose wording and layout are the logger's own choice.

A value is *sure* if it stands in a field whose meaning is beyond doubt, such as `count`. Only a
sure value can count against a logger. Any other may show that a record is right, and no more.
"""
