//! A [`nacre::messages::Session`] for a web worker. `web/site/worker.js` is the other half.

use nacre::Control;
use nacre::messages::{self, Options};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may refuse much more, and WebAssembly never gives memory back.
const HASH_BYTES: usize = 64 << 20;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn send(reply: &str);
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen]
pub struct Session(messages::Session);

#[wasm_bindgen]
impl Session {
    pub fn start() -> Self {
        std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
        let options = Options { threads: 1, hash_bytes: Some(HASH_BYTES), ..Options::default() };
        Self(messages::Session::new(options))
    }

    pub fn answer(&mut self, message: &str) {
        self.0.answer(message, &Control::polling(is_stopped), &|reply| send(&reply));
    }
}
