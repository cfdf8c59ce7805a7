//! Where a device gets its shaders' text.

use std::sync::Arc;

use isoterra_shaders::{Shader, Source};

/// The shaders as they are shipped, unless a test of the self-check has put a fault in them.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    fault: Option<Arc<[String; 2]>>,
}

impl Sources {
    /// The shaders with one piece of text replaced by another.
    pub fn altered(from: &str, to: &str) -> Self {
        let is_found = isoterra_shaders::EXACT.iter().any(|shader| shader.whole_source().text.contains(from));
        assert!(is_found, "no shader has the text {from}");
        Self { fault: Some([from, to].map(String::from).into()) }
    }

    /// The text of a shader that has no switches.
    pub fn of(&self, shader: &'static Shader) -> Source {
        self.alter(shader.source(&[]))
    }

    pub(crate) fn alter(&self, mut source: Source) -> Source {
        if let Some([from, to]) = self.fault.as_deref() {
            source.text = source.text.replace(from, to);
        }
        source
    }
}
