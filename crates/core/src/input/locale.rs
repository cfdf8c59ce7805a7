//! Unicode and time zone tables: our own copies, or the browser's, which cost a page nothing.

pub(crate) use tables::{Rules, nfkc};

#[cfg(not(all(target_arch = "wasm32", feature = "browser-tables")))]
mod tables {
    use unicode_normalization::UnicodeNormalization;

    pub fn nfkc(text: &str) -> String {
        text.nfkc().collect()
    }

    #[derive(Clone, Debug)]
    pub struct Rules(jiff::tz::TimeZone);

    impl Rules {
        /// The rules of a zone, with its name as the database spells it.
        pub fn named(name: &str) -> Option<(Self, String)> {
            let zone = jiff::tz::TimeZone::get(name).ok()?;
            let name = zone.iana_name()?.to_owned();
            Some((Self(zone), name))
        }

        pub fn date_at(&self, instant: jiff::Timestamp) -> Option<jiff::civil::Date> {
            Some(self.0.to_datetime(instant).date())
        }
    }
}

#[cfg(all(target_arch = "wasm32", feature = "browser-tables"))]
mod tables {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(module = "/src/input/locale.js")]
    extern "C" {
        pub fn nfkc(text: &str) -> String;
        #[wasm_bindgen(js_name = zoneName)]
        fn zone_name(name: &str) -> Option<String>;
        #[wasm_bindgen(js_name = dateAt)]
        fn date_at(zone: &str, seconds: f64) -> i32;
    }

    #[derive(Clone, Debug)]
    pub struct Rules(String);

    impl Rules {
        pub fn named(name: &str) -> Option<(Self, String)> {
            zone_name(name).map(|name| (Self(name.clone()), name))
        }

        pub fn date_at(&self, instant: jiff::Timestamp) -> Option<jiff::civil::Date> {
            let digits = date_at(&self.0, instant.as_second() as f64);
            jiff::civil::Date::new((digits / 10_000) as i16, (digits / 100 % 100) as i8, (digits % 100) as i8).ok()
        }
    }
}
