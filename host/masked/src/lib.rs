//! Privacy by type: a site's text reaches the store only as [`Masked`].
//!
//! The two ways from arbitrary text to a `Masked`, [`from_guard`] and [`read_back`], are free functions. Other crates
//! get the type through `model`, and cannot name those functions, because Cargo gives this crate only to `model`,
//! `sandbox` and `store`.

mod safe_to_store;

use std::cell::Cell;
use std::fmt::{self, Display, Write};

pub use safe_to_store::SafeToStore;
use serde::{Deserialize, Deserializer, Serialize};

/// A value that holds no phone or e-mail address: the guard has hidden them, or the words are Mehman's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Masked<T = String>(T);

/// Marks what the guard has just returned, or a part of it.
pub fn from_guard<T>(value: T) -> Masked<T> {
    Masked(value)
}

thread_local!(static IS_READING_BACK: Cell<bool> = const { Cell::new(false) });

/// Runs `decode` on data from the store, which was masked before it was written. A `Masked` can be deserialised only
/// inside this call.
pub fn read_back<T>(decode: impl FnOnce() -> T) -> T {
    let was_reading_back = IS_READING_BACK.replace(true);
    let decoded = decode();
    IS_READING_BACK.set(was_reading_back);
    decoded
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Masked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !IS_READING_BACK.get() {
            return Err(serde::de::Error::custom("masked text can be read only from the store"));
        }
        T::deserialize(deserializer).map(Self)
    }
}

impl<T> Masked<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> std::ops::Deref for Masked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl std::borrow::Borrow<str> for Masked {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Display for Masked {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A string literal comes from Mehman's source code and not from a site, so it needs no masking.
impl From<&'static str> for Masked {
    fn from(text: &'static str) -> Self {
        Self(text.into())
    }
}

/// The printed form of a value that is safe to store. [`own_words!`] calls this.
pub struct Printed(String);

impl Printed {
    pub fn of(value: &(impl SafeToStore + Display)) -> Self {
        Self(value.to_string())
    }

    /// Puts the values in the places of the template's `{}`, in order.
    pub fn fill(template: &'static str, values: &[Self]) -> Masked {
        let mut text = String::new();
        for (index, part) in template.split("{}").enumerate() {
            _ = write!(text, "{part}{}", values.get(index).map_or("", |value| &value.0));
        }
        Masked(text)
    }
}

/// Formats a [`Masked`] from a literal with `{}` in it, and values that are [`SafeToStore`].
#[macro_export]
macro_rules! own_words {
    ($template:literal, $($value:expr),+ $(,)?) => {{
        // The compiler checks the template against the values here. `concat!` keeps it from capturing a variable.
        if false {
            _ = format!(concat!($template), $($value),+);
        }
        $crate::Printed::fill($template, &[$($crate::Printed::of(&$value)),+])
    }};
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_makes_a_masked_text_only_when_it_comes_from_the_store() {
        let decode = || serde_json::from_str::<Masked>(r#""+7 701 555 01 23""#);
        assert!(decode().is_err());
        assert!(read_back(decode).is_ok());
        assert!(decode().is_err());
    }

    #[test]
    fn own_words_are_filled_in_order() {
        assert_eq!(*own_words!("{} of {} pages: {}", 1_u64, 2_u64, Masked::from("{}")), "1 of 2 pages: {}");
    }
}
