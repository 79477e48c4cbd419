"""Running a learner's alpha-beta, in whatever shape it is written, for `grade`."""
