//! Finds the address that a request comes from, which is not the peer's behind a proxy.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::Once,
};

use axum::http::{HeaderMap, HeaderName};

/// The headers by which a proxy gives itself away.
const PROXY_HEADERS: [&str; 3] = ["x-forwarded-for", "x-real-ip", "forwarded"];

/// A client's address. For IPv6 it is the /64, since one household has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Self(address),
        }
    }
}

pub struct Addresses {
    /// Where the proxy gives the client's address, if there is a proxy.
    header: Option<HeaderName>,
    warning: Once,
}

impl Addresses {
    pub fn new(header: Option<HeaderName>) -> Self {
        Self { header, warning: Once::new() }
    }

    /// A request's address. It warns, once, if it seems to be counting everyone as the proxy.
    pub fn of(&self, headers: &HeaderMap, peer: IpAddr) -> Address {
        if let Some(client) = self.header.as_ref().and_then(|name| forwarded(headers, name)) {
            return client.into();
        }
        if let Some(name) = PROXY_HEADERS.into_iter().find(|name| headers.contains_key(*name)) {
            self.warning.call_once(|| match &self.header {
                Some(own) => {
                    tracing::warn!("a request has {name} but no address in {own}, so it counts as from {peer}")
                }
                None => tracing::warn!(
                    "a request has {name}. If {peer} is your proxy, all players share its limits until you give \
                     --address-header {name}"
                ),
            });
        }
        peer.into()
    }
}

/// The last address in a header, which is the one that the proxy added and no client can forge. It may have a port,
/// and may be the `for` of RFC 7239.
fn forwarded(headers: &HeaderMap, name: &HeaderName) -> Option<IpAddr> {
    let last = headers.get_all(name).iter().next_back()?.to_str().ok()?.rsplit(',').next()?.to_ascii_lowercase();
    let node = last.split(';').find_map(|pair| pair.trim().strip_prefix("for=")).unwrap_or(&last);
    let node = node.trim().trim_matches('"');
    node.parse().map(|socket: SocketAddr| socket.ip()).or_else(|_| node.trim_matches(['[', ']']).parse()).ok()
}
