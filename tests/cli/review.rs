//! `nacre review`.
