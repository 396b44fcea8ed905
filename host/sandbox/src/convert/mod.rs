//! Converts between the model's types and their counterparts in `wit/`.
//!
//! Each conversion names every field or case, so a field or case that exists on only one side is a compile error.

mod audit;
mod catalog;

pub use catalog::FromGuard;
use model::Masked;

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

impl<A: Convert<ToA>, B: Convert<ToB>, ToA, ToB> Convert<(ToA, ToB)> for (A, B) {
    fn convert(self) -> (ToA, ToB) {
        (self.0.convert(), self.1.convert())
    }
}

impl Convert<String> for Masked {
    fn convert(self) -> String {
        self.into_inner()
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
unchanged!(bool, u8, u16, u32, f64, String);

/// Converts structs that have the same fields: one way with `=>`, and both ways with `<=>`.
macro_rules! records {
    () => {};
    (($one:path) <=> ($other:path) $fields:tt $($rest:tt)*) => {
        records!(($one) => ($other) $fields ($other) => ($one) $fields $($rest)*);
    };
    (($from:path) => ($to:path) { $($field:ident)* } $($rest:tt)*) => {
        impl Convert<$to> for $from {
            fn convert(self) -> $to {
                let Self { $($field),* } = self;
                $to { $($field: $field.convert()),* }
            }
        }
        records!($($rest)*);
    };
}
use records;

/// Converts, both ways, enums that have the same cases.
macro_rules! enums {
    ($(($one:ty) <=> ($other:ty) { $($case:ident)* })*) => {$(
        enums!($one => $other { $($case)* });
        enums!($other => $one { $($case)* });
    )*};
    ($from:ty => $to:ty { $($case:ident)* }) => {
        impl Convert<$to> for $from {
            fn convert(self) -> $to {
                match self {
                    $(Self::$case => <$to>::$case,)*
                }
            }
        }
    };
}
use enums;
