//! `nacre play`.
