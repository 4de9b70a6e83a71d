//! What the solver found.
