"""Live tables: one move at a time, commit, deadlines and recovery. Knows no Discord."""
