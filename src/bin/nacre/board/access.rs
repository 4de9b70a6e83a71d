//! Who may use the server: a page of its own, at the address that was printed.

use axum::http::{HeaderMap, header};
use constant_time_eq::constant_time_eq;

use crate::{Error, Result};

pub struct Access {
    port: u16,
    token: String,
}

impl Access {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|cause| Error::Failed(format!("cannot make a token: {cause}")))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// `Host` stops a site whose name was pointed at this machine, and `Origin` any other site.
    pub fn is_own_site(&self, headers: &HeaderMap) -> bool {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = text(header::HOST) else { return false };
        // Browsers leave out HTTP's own port.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name)
            && port == self.port.to_string()
            && text(header::ORIGIN).is_none_or(|origin| origin == format!("http://{host}"))
    }

    /// What follows the token in a path, if it is the right one.
    pub fn after_token<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (token, rest) = path.strip_prefix('/')?.split_once('/')?;
        constant_time_eq(token.as_bytes(), self.token.as_bytes()).then_some(rest)
    }
}
