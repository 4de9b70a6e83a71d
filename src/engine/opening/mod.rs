//! Decisions under an opening rule.
