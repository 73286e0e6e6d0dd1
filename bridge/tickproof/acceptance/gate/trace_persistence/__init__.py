"""Every kind of call is traced, and every event is joined to a call by proof."""
