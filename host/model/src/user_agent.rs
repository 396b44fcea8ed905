//! A bot's User-Agent header.

/// The name that robots.txt knows a bot by: `Bot` in `Bot/1.0` and in `Mozilla/5.0 (compatible; Bot/1.0)`.
pub fn token(user_agent: &str) -> &str {
    let product = user_agent.split_once("compatible;").map_or(user_agent, |(_, product)| product).trim_start();
    product.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default()
}
