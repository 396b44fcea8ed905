//! The guard: the one guest that cannot be replaced. Everything that the host stores passes through it.

mod fields;
mod page;
mod products;
mod screening;
mod scrub;
mod specs;

#[allow(unsafe_code)]
mod bindings {
    wit_bindgen::generate!({ path: "../../wit", world: "guard" });

    #[cfg(target_arch = "wasm32")]
    use crate::Guard;
    #[cfg(target_arch = "wasm32")]
    export!(Guard);
}

use bindings::exports::mehman::guest as wit;
use kit::contacts::{Kind, mask_and_cut};
use wit::masking::TextKind;

pub struct Guard;

impl wit::about::Guest for Guard {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::masking::Guest for Guard {
    fn mask(kind: TextKind, texts: Vec<String>, limit: u32) -> Vec<String> {
        let kind = match kind {
            TextKind::Prose => Kind::Prose,
            TextKind::Address => Kind::Address,
            TextKind::Identifier => Kind::Identifier,
        };
        texts.iter().map(|text| mask_and_cut(text, kind, limit as usize)).collect()
    }

    fn mask_page(facts: wit::page_types::PageFacts) -> wit::page_types::PageFacts {
        page::mask(facts)
    }

    fn mask_products(products: Vec<wit::catalog_types::Product>) -> Vec<wit::catalog_types::Product> {
        products.into_iter().map(products::mask_product).collect()
    }

    fn scrub_page(page: wit::common::Document) -> Result<String, String> {
        scrub::scrub(&kit::decode::html(&page.body, &page.headers))
    }
}

impl wit::screening::Guest for Guard {
    fn screen(answer: wit::common::Document) -> wit::screening::Verdict {
        screening::screen(&answer)
    }
}
