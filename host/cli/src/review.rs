//! `mehman review`

use std::net::SocketAddr;

use anyhow::Result;

use super::{Context, match_command};
use matching::review::progress::Progress;
use model::review::Reviewer;

#[derive(clap::Args)]
pub struct Args {
    /// Who answers. The name goes into the benchmark beside each label [default: unnamed]
    #[arg(long, value_name = "NAME")]
    by: Option<Reviewer>,
    /// An address on loopback
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8081")]
    listen: SocketAddr,
}

pub async fn run(context: &Context, args: Args) -> Result<()> {
    let (store, reviewer) = (context.store().await?, args.by.unwrap_or_default());
    context.warn_if_no_shop().await?;
    match_command::warn_if_behind(store).await?;
    web::review::serve(store, context.sandbox()?, reviewer.clone(), args.listen, context.stop_on_signal()?).await?;
    let progress = Progress::of(&store.reviews.all().await?, &reviewer);
    tracing::info!("{progress} Run `mehman match` to apply the answers, and then `mehman export benchmark`.");
    Ok(())
}
