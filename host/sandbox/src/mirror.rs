//! Converts field by field between a model type and its mirror in another format, such as WIT or the stored JSON.
//!
//! Every field is named, so a field that only one side has is a compile error.

use model::record::{Certificate, CertificateProblem, FoundBy, Role};
use model::{Masked, Outcome};

pub trait Convert<To> {
    fn convert(self) -> To;
}

impl<From: Convert<To>, To> Convert<Option<To>> for Option<From> {
    fn convert(self) -> Option<To> {
        self.map(Convert::convert)
    }
}

impl<From: Convert<To>, To> Convert<Vec<To>> for Vec<From> {
    fn convert(self) -> Vec<To> {
        self.into_iter().map(Convert::convert).collect()
    }
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Convert<$type> for $type {
            fn convert(self) -> $type {
                self
            }
        }
    )*};
}
unchanged!(bool, u8, u16, u32, i64, String, Masked, Certificate);
unchanged!((String, String), (String, u8), (String, u32), (String, f64));

macro_rules! as_word {
    ($($type:ty),*) => {$(
        impl Convert<String> for $type {
            fn convert(self) -> String {
                self.to_string()
            }
        }
    )*};
}
as_word!(Outcome, Role, FoundBy, CertificateProblem);

/// Implements [`Convert`] between two structs that have the same fields.
macro_rules! convert_fields {
    ($from:path => $to:path { $($field:ident)* }) => {
        impl $crate::mirror::Convert<$to> for $from {
            fn convert(self) -> $to {
                let Self { $($field),* } = self;
                $to { $($field: $crate::mirror::Convert::convert($field)),* }
            }
        }
    };
}
pub(crate) use convert_fields;

impl Convert<String> for Masked {
    fn convert(self) -> String {
        self.into_inner()
    }
}
