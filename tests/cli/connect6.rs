//! `nacre connect6`.
