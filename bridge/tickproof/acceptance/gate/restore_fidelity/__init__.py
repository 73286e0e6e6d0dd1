"""A snapshot of one lab is rebuilt exactly in another, and a faulty one is refused."""
