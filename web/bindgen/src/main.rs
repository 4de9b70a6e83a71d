//! `nacre-bindgen MODULE DIR` writes `DIR/nacre.js` and `DIR/nacre_bg.wasm`. The generator must be of
//! the same version as the `wasm-bindgen` crate, which an installed one need not be.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: nacre-bindgen MODULE DIR".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("nacre").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
