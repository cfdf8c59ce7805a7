//! Reads JSON that a person has written, and says where in it anything is wrong.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::InputError;

/// The line and the column of what follows some text, from 1.
pub(crate) fn place_after(text: &str) -> (usize, usize) {
    (1 + text.matches('\n').count(), 1 + text.chars().rev().take_while(|it| *it != '\n').count())
}

/// One value of a text, which has not been read yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a> {
    text: &'a str,
    /// The part of `text` that spells it.
    own: &'a str,
}

/// The keys and values of an object, in their order and with any repeats.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// An object, whose keys are matched in any letter case.
#[derive(Debug)]
pub(crate) struct Object<'a> {
    whole: Json<'a>,
    /// Each key's name, the key as it stands, and its value.
    members: Vec<(String, Json<'a>, Json<'a>)>,
}

impl<'a> Json<'a> {
    /// The one value of a whole text, which may begin with a byte-order mark.
    pub fn of(text: &'a str) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str::<&RawValue>(text) {
            Ok(raw) => Ok(Self { text, own: raw.get() }),
            Err(error) => {
                let message = error.to_string();
                let problem = format!("this is not JSON: {}", message.split(" at line ").next().unwrap_or_default());
                Err(InputError::WorldFile { line: error.line(), column: error.column().max(1), problem })
            }
        }
    }

    /// The line and the column at which it starts, from 1.
    pub fn place(self) -> (usize, usize) {
        place_after(&self.text[..self.own.as_ptr().addr() - self.text.as_ptr().addr()])
    }

    pub fn fault(self, problem: impl ToString) -> InputError {
        let (line, column) = self.place();
        InputError::WorldFile { line, column, problem: problem.to_string() }
    }

    fn part(self, raw: &'a RawValue) -> Self {
        Self { own: raw.get(), ..self }
    }

    pub fn number(self) -> Option<f64> {
        serde_json::from_str(self.own).ok()
    }

    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.own).ok()
    }

    pub fn list(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.own).ok()?;
        Some(items.into_iter().map(|item| self.part(item)).collect())
    }

    pub fn object(self) -> Option<Object<'a>> {
        let Members(members) = serde_json::from_str(self.own).ok()?;
        let member = |(key, value)| Some((self.part(key).string()?, self.part(key), self.part(value)));
        Some(Object { whole: self, members: members.into_iter().map(member).collect::<Option<_>>()? })
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.members.iter().find(|member| member.0.trim().eq_ignore_ascii_case(name)).map(|member| member.2)
    }

    /// The value of a key that must be there. `what` says what the object is.
    pub fn require(&self, what: &str, name: &str) -> Result<Json<'a>, InputError> {
        self.get(name).ok_or_else(|| self.whole.fault(format_args!("{what} needs {name:?}")))
    }

    /// Refuses the first key that is not one of `known`, or that comes twice.
    pub fn allow_only(&self, what: &str, known: &[&str]) -> Result<(), InputError> {
        let mut seen = vec![false; known.len()];
        for (name, key, _) in &self.members {
            let Some(index) = known.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) else {
                return Err(key.fault(format_args!("unknown key {name:?}: {what} has {}", known.join(", "))));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err(key.fault(format_args!("{name:?} is given twice")));
            }
        }
        Ok(())
    }
}
