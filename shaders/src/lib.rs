//! isoterra's WGSL. This is a part of the `isoterra` crate, and promises nothing by itself.
//!
//! The build script joins the files into the shaders of `build/table.rs`, checks each with naga, and
//! reflects its workgroup sizes and its buffers. The folders mirror those of `isoterra-core`, file for
//! file. `shared/` is generated from Rust by `scripts/generate`, and [`recipe`] writes a recipe's WGSL when it is needed.

#![warn(missing_docs)]

pub mod recipe;

use isoterra_core::recipe::program::Program;

/// How a kernel uses a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    /// `var<uniform>`
    Uniform,
    /// `var<storage, read>`
    ReadOnly,
    /// `var<storage, read_write>`
    ReadWrite,
}

/// One WGSL module.
#[derive(Debug)]
pub struct Shader {
    /// For labels and messages.
    pub name: &'static str,
    /// The boolean constants that are set when it is compiled.
    pub switches: &'static [&'static str],
    /// Each compute entry point, with its workgroup size.
    pub kernels: &'static [(&'static str, [u32; 3])],
    /// The bindings of group 0 in their order. It is empty unless they are all buffers.
    pub buffers: &'static [Buffer],
    parts: &'static [&'static str],
}

/// A shader's text, ready to compile.
#[derive(Clone, Debug)]
pub struct Source {
    /// What it is the text of.
    pub shader: &'static Shader,
    /// The WGSL.
    pub text: String,
}

impl Shader {
    /// Its text, with a value for each of its switches.
    pub fn source(&'static self, switches: &[bool]) -> Source {
        assert_eq!(switches.len(), self.switches.len(), "{} has the switches {:?}", self.name, self.switches);
        let settings = self.switches.iter().zip(switches).map(|(name, value)| format!("const {name} = {value};\n"));
        let mut text: String = settings.collect();
        text.extend(self.parts.iter().copied());
        Source { shader: self, text }
    }

    /// Its text with every switch on.
    pub fn whole_source(&'static self) -> Source {
        self.source(&vec![true; self.switches.len()])
    }

    /// The text of a shader that makes a world's samples, for the presets' worlds or for those of one recipe.
    pub fn source_for(&'static self, switches: &[bool], recipe: Option<&Program>) -> Source {
        let mut source = self.source(switches);
        if let Some(program) = recipe {
            source.text = source.text.replacen(FILE_WORLD_PRESET, &(recipe::wgsl(program) + FILE_WORLD_RECIPE), 1);
        }
        source
    }
}

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
