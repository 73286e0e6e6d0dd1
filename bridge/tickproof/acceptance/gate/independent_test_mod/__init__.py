"""The audit is a witness of its own: it changes nothing, and credits only a real operation."""

NAME = "independent_test_mod"

WITH_LOGGER, ALONE, LOG_LOST = "with-logger", "alone", "log_lost"
UNAUDITED_STATE = "unaudited"
NO_INTERACTION, WRONG_POSITION = "no_interaction", "wrong_position"
MARKER_ONLY, ANSWER_ONLY = "marker_only", "answer_only"
STEP = "steps/{role}-{step}.jsonl"
