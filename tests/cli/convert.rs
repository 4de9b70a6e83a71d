//! `nacre convert`.
