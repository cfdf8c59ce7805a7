//! Writes Rust's values and structs as WGSL.

use std::{any::type_name, ops::Range};

use glam::{Vec3, Vec4};

/// A value that can be a WGSL constant.
pub trait Constant {
    /// What follows the constant's name, up to the semicolon.
    fn declaration(&self) -> String;
}

macro_rules! constant {
    ($($type:ty => |$value:ident| $declaration:expr;)*) => {
        $(impl Constant for $type {
            fn declaration(&self) -> String {
                let $value = self;
                $declaration
            }
        })*
    };
}

fn list<T: std::fmt::Debug>(values: &[T]) -> String {
    values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(", ")
}

constant! {
    i32 => |value| format!(": i32 = {value}");
    u32 => |value| format!(": u32 = {value}");
    f32 => |value| format!(": f32 = {value:?}");
    Range<usize> => |range| format!(" = vec2u({}, {})", range.start, range.end);
    [f32; 2] => |values| format!(" = vec2f({})", list(values));
    Vec<u32> => |values| format!(" = array<u32, {}>({})", values.len(), list(values));
}

impl<const N: usize> Constant for [i32; N] {
    fn declaration(&self) -> String {
        format!(" = vec{N}i({})", list(self))
    }
}

/// A field of a Rust struct.
pub struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub rust_type: &'static str,
    /// Its type in WGSL, where that is not the Rust type's own.
    pub wgsl_type: Option<String>,
}

/// The name of the type that a function reads from a struct.
pub fn type_of<S, T>(_field: fn(&S) -> &T) -> &'static str {
    type_name::<T>()
}

struct Struct {
    name: &'static str,
    rust_type: &'static str,
    size: usize,
    fields: Vec<Field>,
    usage: Usage,
}

#[derive(PartialEq)]
pub enum Usage {
    /// A buffer holds it as it is.
    Buffer,
    /// It is also a vertex input, whose fields have the locations 0, 1, 2 and so on.
    VertexInput,
    /// A shader reads it from an array of words, so its fields need only be in order, with none left out.
    Words,
}

/// The contents of one generated file.
pub struct Declarations {
    /// What each constant's name starts with.
    prefix: &'static str,
    constants: String,
    structs: Vec<Struct>,
}

impl Declarations {
    pub fn new(prefix: &'static str) -> Self {
        Self { prefix, constants: String::new(), structs: Vec::new() }
    }

    pub fn heading(&mut self, module: &str) {
        self.constants += &format!("\n// {module}\n");
    }

    pub fn constant(&mut self, name: &str, value: impl Constant) {
        self.constants += &format!("const {}{}{};\n", self.prefix, name.to_uppercase(), value.declaration());
    }

    pub fn structure<S>(&mut self, name: &'static str, fields: Vec<Field>) {
        let (rust_type, size) = (type_name::<S>(), size_of::<S>());
        self.structs.push(Struct { name, rust_type, size, fields, usage: Usage::Buffer });
    }

    pub fn use_last_as(&mut self, usage: Usage) {
        self.structs.last_mut().unwrap().usage = usage;
    }

    fn wgsl_type(&self, rust: &str) -> String {
        let array = rust.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.rsplit_once("; "));
        match (rust, array) {
            ("i32" | "u32" | "f32", _) => rust.into(),
            (_, Some(("f32", "16"))) => "mat4x4f".into(),
            (_, Some((scalar @ ("i32" | "u32" | "f32"), count @ ("2" | "3" | "4")))) => {
                format!("vec{count}{}", &scalar[..1])
            }
            (_, Some((element, count))) => format!("array<{}, {count}>", self.wgsl_type(element)),
            _ if rust == type_name::<Vec3>() => "vec3f".into(),
            _ if rust == type_name::<Vec4>() => "vec4f".into(),
            // A struct of another file is one of the world's.
            _ => match self.structs.iter().find(|known| known.rust_type == rust) {
                Some(known) => known.name.into(),
                None => format!("Iso{}", rust.rsplit("::").next().unwrap()),
            },
        }
    }

    pub fn text(&self) -> String {
        let mut text = format!("// Generated from Rust by scripts/generate. Do not edit.\n{}", self.constants);
        for Struct { name, rust_type, fields, usage, .. } in &self.structs {
            text += &format!("\n// {rust_type}\nstruct {name} {{\n");
            for (index, field) in fields.iter().enumerate() {
                let wgsl_type = field.wgsl_type.clone().unwrap_or_else(|| self.wgsl_type(field.rust_type));
                let attribute = if *usage == Usage::VertexInput {
                    format!("@location({index}) ")
                } else if wgsl_type.starts_with("array") && field.offset % 16 == 0 {
                    // A uniform's arrays must start on 16 bytes.
                    "@align(16) ".into()
                } else {
                    String::new()
                };
                text += &format!("    {attribute}{}: {wgsl_type},\n", field.name);
            }
            text += "}\n";
        }
        text
    }

    /// The structs that a GPU would read otherwise than Rust writes them. `before` declares what they hold.
    pub fn misplaced_structs(&self, before: &str) -> Vec<&'static str> {
        let module = naga::front::wgsl::parse_str(&(before.to_owned() + &self.text())).unwrap();
        let is_misplaced = |rust: &&Struct| {
            let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(rust.name)).unwrap();
            let naga::TypeInner::Struct { members, span } = &found.inner else { return true };
            let (mut offsets, mut size) = (members.iter().map(|it| it.offset as usize).collect(), *span as usize);
            if rust.usage == Usage::Words {
                (offsets, size) = (Vec::new(), 0);
                for member in members {
                    offsets.push(size);
                    size += module.types[member.ty].inner.size(module.to_ctx()) as usize;
                }
            }
            (offsets, size) != (rust.fields.iter().map(|field| field.offset).collect::<Vec<_>>(), rust.size)
        };
        self.structs.iter().filter(is_misplaced).map(|rust| rust.name).collect()
    }
}

/// Declares some constants of a module: `NAME`, `NAME as TYPE`, or `NAME = EXPRESSION`.
macro_rules! constants {
    ($out:ident, $($module:ident)::+: $($name:ident $(as $type:ty)? $(= $value:expr)?),* $(,)?) => {{
        use $($module)::+::*;
        $out.heading(&[$(stringify!($module)),+].join("::"));
        $($out.constant(stringify!($name), constants!(@value $name $(as $type)? $(= $value)?));)*
    }};
    (@value $name:ident $(as $type:ty)?) => { $name $(as $type)? };
    (@value $name:ident = $value:expr) => { $value };
}
pub(super) use constants;

/// Declares a struct from some fields of Rust's, which leave out only its padding. `field: "u32"` names another type.
macro_rules! structure {
    ($out:ident, $name:ident = $rust:ty: $($field:ident $(: $wgsl_type:expr)?),* $(,)?) => {
        $out.structure::<$rust>(stringify!($name), vec![$(declarations::Field {
            name: stringify!($field),
            offset: std::mem::offset_of!($rust, $field),
            rust_type: declarations::type_of(|it: &$rust| &it.$field),
            wgsl_type: None$(.or(Some($wgsl_type.into())))?,
        }),*])
    };
}
pub(super) use structure;
