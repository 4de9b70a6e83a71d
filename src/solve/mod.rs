//! Forced wins, with proofs.
