//! The host's side of `wit/`: the types and functions that wasmtime generates from it.

use wasmtime::Store;
use wasmtime::component::{ComponentNamedList, Instance, InstancePre, Lift, Lower, TypedFunc};

use crate::engine::Limits;

mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit",
        inline: "
            package mehman:host;
            world every-guest {
                include mehman:guest/audit@2.0.0;
                include mehman:guest/catalog@2.0.0;
                include mehman:guest/guard@2.0.0;
                include mehman:guest/sitemap@2.0.0;
            }",
        world: "mehman:host/every-guest",
    });
}

pub use bindings::exports::mehman::guest::*;

pub const VERSION: &str = "2.0.0";

/// An interface that a module may export. A module need not have a whole world, so each is loaded on its own.
pub trait Interface: Sized {
    const NAME: &'static str;

    /// Fails unless the instance has each of the interface's functions, with the types of `wit/`.
    fn load(prepared: &InstancePre<Limits>, store: &mut Store<Limits>, instance: &Instance) -> wasmtime::Result<Self>;
}

macro_rules! interfaces {
    ($($alias:ident = $module:ident as $name:literal,)*) => {$(
        pub type $alias = $module::Guest;

        impl Interface for $alias {
            const NAME: &'static str = $name;

            fn load(prepared: &InstancePre<Limits>, store: &mut Store<Limits>, instance: &Instance) -> wasmtime::Result<Self> {
                $module::GuestIndices::new(prepared)?.load(store, instance)
            }
        }
    )*};
}

interfaces! {
    About = about as "about",
    Masking = masking as "masking",
    Screening = screening as "screening",
    SitemapReader = sitemap_reader as "sitemap-reader",
    PageExtractor = page_extractor as "page-extractor",
    SiteJudge = site_judge as "site-judge",
    ReportRenderer = report_renderer as "report-renderer",
    ProductExtractor = product_extractor as "product-extractor",
    ShopExtractor = shop_extractor as "shop-extractor",
    TitleReader = title_reader as "title-reader",
    DirectoryExtractor = directory_extractor as "directory-extractor",
}

/// The name under which a component exports the interface. Wasmtime also finds it under any compatible version.
pub fn export_name(interface: &str) -> String {
    format!("mehman:guest/{interface}@{VERSION}")
}

/// Calls a function with arguments of our own types. The generated types own their bytes, which would cost each page a
/// second copy of its body.
pub fn call_borrowing<Generated, R>(
    function: TypedFunc<Generated, (R,)>,
    store: &mut Store<Limits>,
    arguments: impl ComponentNamedList + Lower,
) -> wasmtime::Result<R>
where
    Generated: ComponentNamedList + Lower,
    R: Lift + 'static,
{
    let (result,) = function.func().typed(&*store)?.call(store, arguments)?;
    Ok(result)
}
