"""What is asked of an agent and how it is judged. Each kind of task is a folder."""
