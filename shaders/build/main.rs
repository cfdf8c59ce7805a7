//! Joins the `.wgsl` files into the shaders of `table.rs`, checks each with naga, and writes them as Rust.

mod minify;
#[cfg(feature = "kernels")]
mod reflect;
mod table;

use std::{collections::BTreeMap, env, fmt::Write, fs, path::Path};

use table::Entry;

/// The text of each file, as it is shipped.
#[derive(Default)]
struct Files(BTreeMap<&'static str, String>);

impl Files {
    fn text(&mut self, name: &'static str) -> &str {
        self.0.entry(name).or_insert_with(|| {
            let path = format!("{name}.wgsl");
            println!("cargo::rerun-if-changed={path}");
            let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
            if cfg!(feature = "minify") { minify::minify(&text) } else { text }
        })
    }
}

/// The name of the static that holds a file. Shaders refer to it, so a program holds a shared file once.
fn static_of(file: &str) -> String {
    format!("FILE_{}", file.replace('/', "_").to_uppercase())
}

/// An entry as a `static` of the library's `Shader`.
fn shader(entry: &Entry, files: &mut Files) -> String {
    let Entry { name, summary, fixed, switches, .. } = entry;
    let text: String = entry.files.iter().map(|file| files.text(file).to_owned()).collect();
    #[cfg(feature = "kernels")]
    let reflected = reflect::fields(entry, &text);
    #[cfg(not(feature = "kernels"))]
    let reflected = {
        assert!(!text.contains("@compute"), "{name} has kernels to reflect");
        "kernels: &[], buffers: &[]"
    };
    let parts: Vec<String> = entry.files.iter().map(|file| static_of(file)).collect();
    format!(
        "/// {summary}\npub static {}: Shader = Shader {{ name: {name:?}, switches: &{switches:?}, parts: &[{fixed:?}, {}], {reflected} }};\n",
        name.to_uppercase(),
        parts.join(", "),
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut entries = vec![table::world()];
    if cfg!(feature = "kernels") {
        entries.extend(table::exact_kernels());
        entries.extend(table::renderer());
    }
    let mut files = Files::default();
    let mut code: String = entries.iter().map(|entry| shader(entry, &mut files)).collect();
    files.text("world/recipe");
    for (name, text) in &files.0 {
        writeln!(code, "static {}: &str = {text:?};", static_of(name))?;
    }
    if cfg!(feature = "kernels") {
        let list = |entries: Vec<Entry>| entries.iter().map(|it| format!("&{},", it.name.to_uppercase())).collect();
        let [exact, renderer]: [String; 2] = [table::exact_kernels(), table::renderer()].map(list);
        writeln!(code, "/// The shaders whose results are exact.\npub static EXACT: &[&Shader] = &[{exact}];")?;
        writeln!(
            code,
            "/// The renderer's shaders, which use floats.\npub static RENDERER: &[&Shader] = &[{renderer}];"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shaders.rs"), code)?)
}
