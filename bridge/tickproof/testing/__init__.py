"""Testing machines: timelines, and the test formats that compile to them."""
