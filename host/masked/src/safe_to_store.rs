//! The types that the store takes from a crawl.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::Masked;

/// A type that cannot hold a site's unmasked text. `String` is not one.
#[diagnostic::on_unimplemented(message = "`{Self}` could hold unmasked text", note = "use `Masked` for a site's text")]
pub trait SafeToStore {
    /// Naming this constant for a type compiles only if the type has the trait.
    const PROOF: () = ();
}

impl<T> SafeToStore for Masked<T> {}
impl<T: SafeToStore> SafeToStore for &T {}
impl<T: SafeToStore> SafeToStore for Option<T> {}
impl<T: SafeToStore> SafeToStore for Vec<T> {}
impl<A: SafeToStore, B: SafeToStore> SafeToStore for (A, B) {}
impl<K: SafeToStore, V: SafeToStore> SafeToStore for BTreeMap<K, V> {}

/// Declares that these types hold no text, or only words from Mehman's source code.
#[macro_export]
macro_rules! holds_no_site_text {
    ($($type:ty),*) => {$(impl $crate::SafeToStore for $type {})*};
}
holds_no_site_text!((), bool, u16, u32, u64, usize, i64, f64, Decimal, &'static str);

/// Declares structs that do not compile unless each of their fields is [`SafeToStore`].
///
/// A block `not_stored { … }` after a struct adds fields that serde skips, and that may therefore have any type.
#[macro_export]
macro_rules! safe_to_store {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$field_attribute:meta])* $visibility:vis $field:ident: $type:ty,)* }
        $(not_stored { $($(#[$skipped_attribute:meta])* $skipped:ident: $skipped_type:ty,)* })?
    )*) => {$(
        $(#[$attribute])*
        pub struct $name {
            $($(#[$field_attribute])* $visibility $field: $type,)*
            $($($(#[$skipped_attribute])* #[serde(skip)] $skipped: $skipped_type,)*)?
        }

        impl $crate::SafeToStore for $name {}
        $(const _: () = <$type as $crate::SafeToStore>::PROOF;)*
    )*};
}
