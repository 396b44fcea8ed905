//! Privacy by type. A site's text reaches the store only as [`Masked`], which only the guard's output can become.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

/// A value in which the guard has hidden phones and e-mail addresses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Masked<T = String>(T);

impl<T> Masked<T> {
    /// For what the guard has just returned. `tests/layers.rs` fails if anything but `sandbox` calls this.
    pub fn from_guard(value: T) -> Self {
        Self(value)
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl Masked {
    /// Adds a number of our own to an id, in hexadecimal.
    pub fn with_suffix(&self, number: i64) -> Self {
        Self(format!("{}-{number:x}", self.0))
    }
}

impl<T> std::ops::Deref for Masked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[cfg(test)]
impl From<&str> for Masked {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// A type that cannot hold unmasked text. `String` is not one.
#[diagnostic::on_unimplemented(message = "`{Self}` could hold unmasked text", note = "use `Masked` for a site's text")]
pub trait SafeToStore {
    /// Naming this for a type compiles only if the type has the trait.
    const PROOF: () = ();
}

impl<T> SafeToStore for Masked<T> {}
impl<T: SafeToStore> SafeToStore for Option<T> {}
impl<T: SafeToStore> SafeToStore for Vec<T> {}
impl<A: SafeToStore, B: SafeToStore> SafeToStore for (A, B) {}
impl SafeToStore for bool {}
impl SafeToStore for i64 {}
impl SafeToStore for f64 {}
impl SafeToStore for Decimal {}

/// Declares structs that do not compile unless each of their fields is [`SafeToStore`].
macro_rules! safe_to_store {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* })*) => {$(
        $(#[$attribute])*
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::model::SafeToStore for $name {}
        $(const _: () = <$type as $crate::model::SafeToStore>::PROOF;)*
    )*};
}
pub(crate) use safe_to_store;
