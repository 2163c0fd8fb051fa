//! Runs the installed plugin through real Maven on small projects.
