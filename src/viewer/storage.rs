//! `Storage`: the named texts that a platform keeps between runs, and that all of its windows share.

/// Each call is whole or nothing. An error is the reason, in words.
pub(crate) trait Storage {
    fn names(&self) -> Result<Vec<String>, String>;
    /// The text under a name, if there is any.
    fn read(&self, name: &str) -> Result<Option<String>, String>;
    fn write(&self, name: &str, text: &str) -> Result<(), String>;
    /// A text that cannot be removed is left.
    fn remove(&self, name: &str);
}
