//! The checkpoint, the frontier and the job queue, on a real SQLite file.

use tempfile::TempDir;

use super::*;
use model::{Halt, NewPage, Outcome, PageChange, PageKey, PageKind, Phase, Shop, StoredProduct};
use sqlx::Executor;

struct Fixture {
    store: Store,
    hold: Hold,
    shop: Shop,
    _folder: TempDir,
}

impl Fixture {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let store = Store::open(folder.path().join("test.db").to_str().unwrap()).await.unwrap();
        let hold = Hold { domain: "shop.test".into(), holder: "this test".into() };
        store.sites.claim(&hold, "a process").await.unwrap().unwrap();
        let shop = Shop { crawl: 1, phase: Phase::Unfinished, ..Shop::new(&"shop.test".parse().unwrap()) };
        Self { store, hold, shop, _folder: folder }
    }

    async fn save(&self, state: u32, checkpoint: Checkpoint<'_>) -> Result<(), Halt> {
        self.store.save_checkpoint(&self.hold, &self.shop, Some(&state), checkpoint).await.map_err(Halt::from)
    }

    async fn queue(&self) -> Vec<i64> {
        let pages = self.store.frontier.next_pages(&self.shop.name, self.shop.crawl, 10).await.unwrap();
        pages.iter().map(|page| page.key.0).collect()
    }
}

fn page(key: i64, kind: PageKind) -> NewPage {
    NewPage { key: PageKey(key), url: None, referrer: None, kind, depth: 0, lastmod: None }
}

#[tokio::test]
async fn the_frontier_gives_sitemaps_first_and_retries_last() {
    let fixture = Fixture::new().await;
    let kinds = [PageKind::Product, PageKind::Linked, PageKind::Product, PageKind::Sitemap, PageKind::ProductSitemap];
    let new_pages: Vec<_> = (1..).zip(kinds).map(|(key, kind)| page(key, kind)).collect();
    fixture.save(1, Checkpoint { new_pages: &new_pages, ..Checkpoint::default() }).await.unwrap();
    assert_eq!(fixture.queue().await, [5, 4, 1, 3, 2]);
    let page_changes = [(PageKey(5), PageChange::Retry { failed_reader: None }), (PageKey(4), PageChange::Unread)];
    fixture
        .save(2, Checkpoint { page_changes: &page_changes, first_position: 5, ..Checkpoint::default() })
        .await
        .unwrap();
    assert_eq!(fixture.queue().await, [1, 3, 2, 5]);
}

#[tokio::test]
async fn a_checkpoint_is_written_whole_or_not_at_all() {
    let fixture = Fixture::new().await;
    fixture.save(1, Checkpoint::default()).await.unwrap();
    let refusal = "CREATE TRIGGER refusal BEFORE INSERT ON pages BEGIN SELECT RAISE(ABORT, 'disk full'); END";
    fixture.store.db.pool.execute(refusal).await.unwrap();
    let products = [StoredProduct { shop: "shop.test".into(), id: "1".into(), ..StoredProduct::default() }];
    let checkpoint =
        Checkpoint { products: &products, new_pages: &[page(1, PageKind::Product)], ..Checkpoint::default() };
    assert!(matches!(fixture.save(2, checkpoint).await, Err(Halt::Fatal(_))));
    assert_eq!(fixture.store.shops.crawl_state("shop.test").await.unwrap(), Some(1));
    assert_eq!(fixture.store.products.count("shop.test").await.unwrap(), 0);
}

#[tokio::test]
async fn c18_nothing_is_written_about_a_forgotten_shop() {
    let fixture = Fixture::new().await;
    fixture.store.forget("shop.test").await.unwrap();
    let refused =
        fixture.save(1, Checkpoint { new_pages: &[page(1, PageKind::Product)], ..Checkpoint::default() }).await;
    assert!(matches!(refused, Err(Halt::Ended(ending)) if ending.outcome == Outcome::Forgotten));
    assert!(fixture.queue().await.is_empty());
}

#[tokio::test]
async fn a_job_is_claimed_once_until_its_claim_runs_out() {
    let Fixture { store, _folder, .. } = Fixture::new().await;
    let now = store.clock.now();
    let job = |key: &str, priority, run_at| JobRow {
        job: key.into(),
        task: "task".into(),
        payload: "{}".into(),
        domain: None,
        priority,
        run_at,
    };
    store.queue.add(&[job("usual", 0, now), job("urgent", -2, now), job("later", -2, now + 3_600_000)]).await.unwrap();
    store.queue.add(&[job("usual", 0, now)]).await.unwrap();
    let claim = async |most| store.queue.claim(most).await.unwrap().into_iter().map(|row| row.job).collect::<Vec<_>>();
    assert_eq!([claim(1).await, claim(9).await, claim(9).await], [vec!["urgent"], vec!["usual"], vec![]]);
    store.clock.set_by(now + 60_000);
    store.queue.renew_claims(&["urgent"]).await.unwrap();
    assert_eq!(claim(9).await, ["usual"]);
}
