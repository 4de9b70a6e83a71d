//! Proofs as SGF.
