//! Opening procedures.
