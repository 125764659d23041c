//! `bindgen MODULE FOLDER` writes `bindings.js` and `bindings_bg.wasm`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("expected a .wasm file and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("bindings")
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
