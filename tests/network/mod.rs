//! Servers as the web has them: dead, shared, overloaded, walled, outdated or sloppy.

mod challenges;
mod diagnosis;
mod dns;
mod feeds;
mod old_habits;
mod overload;
mod proxy;
mod shared_servers;
mod sloppy_http;
mod tls;
