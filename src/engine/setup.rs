use std::sync::Arc;

use super::Engine;
use crate::engine::eval::{Eval, Model};

/// How to make engines that are alike, for work that needs one a game or one a thread.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Setup {
    pub eval: Eval,
    /// None for the embedded weights.
    pub model: Option<Arc<Model>>,
    /// None to suit each search.
    pub hash_bytes: Option<usize>,
}

impl Setup {
    /// A new engine with these settings.
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_eval(self.eval);
        engine.set_model(self.model.clone());
        engine.set_hash_size(self.hash_bytes);
        engine
    }
}
