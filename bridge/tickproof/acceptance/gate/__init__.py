"""The toolchain gate. Each check is a folder with its performing and its judging half."""
