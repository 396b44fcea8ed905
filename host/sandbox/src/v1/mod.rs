//! The adapter for WIT 1.0.0: its records, its functions, and their conversion to and from the model.
//!
//! Nothing outside `sandbox` sees these types. A later WIT version gets a folder of its own beside this one.

pub mod audit;
pub mod catalog;
mod exports;
pub mod fixed;

pub use exports::*;
use wasmtime::component::{ComponentType, Lower};

pub const VERSION: &str = "1.0.0";

/// Declares records that cross into or out of a guest. A field in kebab case names itself with `#[component]`.
///
/// `from MODEL` and `into MODEL` add the conversions from and to the model type that has the same fields.
macro_rules! records {
    ($(struct $name:ident $(from $source:path,)? $(into $target:path,)? { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(wasmtime::component::ComponentType, wasmtime::component::Lift, wasmtime::component::Lower)]
        #[component(record)]
        pub struct $name { $($(#[$attribute])* pub $field: $type,)* }

        records!(@convert $($source => $name)? { $($field)* });
        records!(@convert $($name => $target)? { $($field)* });
    )*};
    (@convert $fields:tt) => {};
    (@convert $from:path => $to:path { $($field:ident)* }) => {
        crate::mirror::convert_fields!($from => $to { $($field)* });
    };
}
use records;

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(record)]
pub struct Document<'a> {
    url: &'a str,
    status: u16,
    headers: &'a [(String, String)],
    body: &'a [u8],
    extra: &'a [(String, String)],
}

impl<'a> From<super::Document<'a>> for Document<'a> {
    fn from(super::Document { url, status, headers, body, extra }: super::Document<'a>) -> Self {
        Self { url, status, headers, body, extra }
    }
}
