//! `nacre solve`.
